/* qiju: an engine and referee for Chinese Checkers and Junqi.
 * This file is generated from bindings/c/src/lib.rs by `cargo run -p qiju-generators --example header`. */

#ifndef QIJU_H
#define QIJU_H

#include <stdint.h>

// For qiju_open: replies are lines of text.
#define QIJU_TEXT 0

// For qiju_open: each reply is a JSON object on one line.
#define QIJU_JSON 1

// For qiju_receive: wait until there is a reply.
#define QIJU_FOREVER -1

// How a call went. A command that qiju refuses is no failure here: it gets an `error` reply.
typedef enum QijuStatus {
  // The call did its work.
  QIJU_OK = 0,
  // No reply came in time.
  QIJU_TIMEOUT = 1,
  // The session has ended with `quit`.
  QIJU_ENDED = 2,
  // A pointer is null.
  QIJU_NULL_POINTER = -1,
  // The line is not UTF-8.
  QIJU_BAD_UTF8 = -2,
  // The format is neither QIJU_TEXT nor QIJU_JSON.
  QIJU_BAD_FORMAT = -3,
  // The line was not taken, since 8 MiB of commands or 64 MiB of replies are waiting.
  QIJU_FULL = -4,
  // The system refused to start a thread.
  QIJU_NO_THREAD = -5,
  // A bug in qiju has ended the session. It can still be freed.
  QIJU_PANIC = -6,
} QijuStatus;

// One client's options, game and engine, with a thread of its own.
typedef struct QijuSession QijuSession;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Opens a session, and stores it in *session. After a failure that is NULL.
enum QijuStatus qiju_open(uint32_t format, struct QijuSession **session);

// Queues one line of the protocol or several, and returns at once. Any thread may call it.
//
// # Safety
//
// `line` must end with a NUL byte. It is copied.
enum QijuStatus qiju_send(const struct QijuSession *session, const char *line);

// Stores the next line of replies in *line, in UTF-8 and without its line end, or else stores NULL.
//
// It waits for at most `timeout_ms`: 0 only looks, and QIJU_FOREVER has no limit. The line belongs to the
// session, and lasts until the next qiju_receive or qiju_free, so one thread at a time should receive.
enum QijuStatus qiju_receive(const struct QijuSession *session, int32_t timeout_ms, const char **line);

// Ends every search sent so far. Each still answers with its `bestmove`. Any thread may call it.
enum QijuStatus qiju_stop(const struct QijuSession *session);

// Ends any search, waits for the session's thread, and frees it all. NULL is ignored.
//
// # Safety
//
// The session must come from qiju_open, and no other call may use it during this one or afterwards.
void qiju_free(struct QijuSession *session);

// A sentence in English for any QijuStatus. It is never NULL, and must not be freed.
const char *qiju_status_text(int32_t status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QIJU_H */
