/* The errors and warnings of one load, gathered so that they come out in order and each only once. */
#ifndef LARCH_MODEL_FINDINGS_H
#define LARCH_MODEL_FINDINGS_H

#include "base/position.h"
#include "model/work.h"

/* All zero is empty. It lives in the current job's memory. */
typedef struct findings {
    struct finding *list;
    name_table seen, files;
    uint32_t error_count;
    bool stopped; /* a limit was passed or a file could not be read: further messages would only mislead */
} findings;

/* `code` is a literal in lower case with dashes. A message says what was found and what was expected. If it
 * ends with "; did you mean `X`?", X is also its suggestion. */
void larch_error(findings *found, position at, const char *code, const char *format, ...) PRINTF_LIKE(4, 5);
void larch_warn(findings *found, position at, const char *code, const char *format, ...) PRINTF_LIKE(4, 5);

/* Lets `revise` add to each finding so far. It may return false for a warning, which is then dropped. */
void larch_findings_revise(findings *found, bool (*revise)(void *context, larch_diagnostic *each), void *context);

/* Hands them over by file, line and column. `report` may be null. */
void larch_findings_report(findings *found, larch_report_fn *report, void *context);

/* A user's text, shortened and on one line, for use inside a message. */
const char *larch_excerpt(const char *text);

#endif
