/* Every failure that a caller can cause, and the order of a search with `stop`, `isready` and `quit`. */

#undef NDEBUG
#include <assert.h>
#include <pthread.h>
#include <qiju.h>
#include <stdlib.h>
#include <string.h>

static QijuSession *opened(uint32_t format, const char *lines) {
    QijuSession *session;
    assert(qiju_open(format, &session) == QIJU_OK);
    assert(qiju_send(session, lines) == QIJU_OK);
    return session;
}

/* The next reply that is no `info` line must begin like this. */
static void expect(QijuSession *session, const char *start) {
    const char *line;
    do assert(qiju_receive(session, QIJU_FOREVER, &line) == QIJU_OK);
    while (strncmp(line, "info ", 5) == 0);
    assert(strncmp(line, start, strlen(start)) == 0);
}

static void bad_arguments_are_errors(void) {
    QijuSession *session = opened(QIJU_TEXT, ""), *none = session;
    const char *line = "";
    assert(qiju_open(QIJU_TEXT, NULL) == QIJU_NULL_POINTER);
    assert(qiju_open(7, &none) == QIJU_BAD_FORMAT && none == NULL);
    assert(qiju_send(NULL, "status") == QIJU_NULL_POINTER);
    assert(qiju_send(session, NULL) == QIJU_NULL_POINTER);
    assert(qiju_send(session, "move d1e5\ntag name \xcb\xbe\xc1\xee") == QIJU_BAD_UTF8);
    assert(qiju_receive(NULL, 0, &line) == QIJU_NULL_POINTER && line == NULL);
    assert(qiju_receive(session, 0, NULL) == QIJU_NULL_POINTER);
    assert(qiju_stop(NULL) == QIJU_NULL_POINTER);
    assert(qiju_receive(session, 0, &line) == QIJU_TIMEOUT && qiju_receive(session, 5, &line) == QIJU_TIMEOUT);
    assert(strstr(qiju_status_text(QIJU_BAD_UTF8), "UTF-8") && strstr(qiju_status_text(99), "no such"));
    qiju_free(NULL);

    assert(qiju_send(session, "\xef\xbb\xbftag name \xe5\x8f\xb8\r\nrecord\r\nmove n1a1") == QIJU_OK);
    expect(session, "record cc2 name=\xe5\x8f\xb8 startpos");
    expect(session, "error illegal-move ");
    qiju_free(session);
}

static void too_much_is_refused_whole(void) {
    const size_t size = 9 << 20;
    char *text = calloc(size + 1, 1);
    memcpy(memset(text, ' ', size), "move d1e5\n", 10);
    QijuSession *session = opened(QIJU_JSON, "");
    assert(qiju_send(session, text) == QIJU_FULL && qiju_send(session, "status") == QIJU_OK);
    expect(session, "{\"type\":\"status\",\"turn\":\"p1\"");
    qiju_free(session);
    free(text);
}

static void *stop(void *session) {
    assert(qiju_stop(session) == QIJU_OK);
    return NULL;
}

static void a_search_can_be_steered(void) {
    QijuSession *session = opened(QIJU_TEXT, "uci\ngo infinite\nisready");
    const char *line;
    do assert(qiju_receive(session, QIJU_FOREVER, &line) == QIJU_OK);
    while (strcmp(line, "uciok") != 0);
    expect(session, "readyok");

    pthread_t thread;
    assert(pthread_create(&thread, NULL, stop, session) == 0);
    expect(session, "bestmove ");
    assert(pthread_join(thread, NULL) == 0);

    assert(qiju_send(session, "go infinite\nquit") == QIJU_OK && qiju_send(session, "status") == QIJU_ENDED);
    expect(session, "bestmove ");
    assert(qiju_receive(session, QIJU_FOREVER, &line) == QIJU_ENDED);
    qiju_free(session);
}

int main(void) {
    bad_arguments_are_errors();
    too_much_is_refused_whole();
    a_search_can_be_steered();
    /* Freeing must not wait for these. */
    qiju_free(opened(QIJU_TEXT, "setoption name Threads value 2\ngo infinite\ngo depth 99\ngo perft 30"));
    return 0;
}
