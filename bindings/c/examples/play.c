/* Lets qiju play every seat of a game, and prints the record. Usage: play [VARIANT [NODES]] */

#include <qiju.h>
#include <stdio.h>
#include <string.h>

/* Sends `verb argument`, and returns the rest of the first reply that begins with `wanted`, or NULL. */
static const char *ask(QijuSession *session, const char *verb, const char *argument, const char *wanted) {
    char command[256];
    const char *reply;
    snprintf(command, sizeof command, "%s %s", verb, argument);
    QijuStatus status = qiju_send(session, command);
    while (status == QIJU_OK && (status = qiju_receive(session, QIJU_FOREVER, &reply)) == QIJU_OK) {
        if (strncmp(reply, wanted, strlen(wanted)) == 0) return reply + strlen(wanted);
        if (strncmp(reply, "error ", 6) == 0) break;
    }
    fprintf(stderr, "%s: %s\n", command, status == QIJU_OK ? reply : qiju_status_text(status));
    return NULL;
}

static const char *play(QijuSession *session, const char *variant, const char *nodes) {
    char choice[64];
    snprintf(choice, sizeof choice, "%s\nstatus", variant);
    const char *state = ask(session, "variant", choice, "status ");
    while (state && !strstr(state, "winner ")) {
        const char *best = ask(session, "go nodes", nodes, "bestmove ");
        state = best ? ask(session, "move", best, "verdict ") : NULL;
    }
    return state ? ask(session, "record", "", "record ") : NULL;
}

int main(int argc, char **argv) {
    QijuSession *session;
    if (qiju_open(QIJU_TEXT, &session) != QIJU_OK) return 1;
    const char *record = play(session, argc > 1 ? argv[1] : "cc2", argc > 2 ? argv[2] : "2000");
    int failed = record == NULL;
    if (record) puts(record);
    qiju_free(session);
    return failed;
}
