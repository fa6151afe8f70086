/* Every code that a diagnostic can have. The texts are in codes.txt, which also says how an entry is written. */
#ifndef LARCH_CLI_CODES_H
#define LARCH_CLI_CODES_H

#include "model/work.h"

typedef struct code_entry {
    const char *code;
    larch_severity severity; /* the usual one: some codes are errors in one place and warnings or faults in another */
    const char *group;       /* the heading that it is listed under */
    const char *summary;     /* one sentence */
    /* Each line of these ends with a line end. They are empty where the entry has no such part. */
    const char *meaning;
    const char *example; /* lines start with "- " for the mistake, "+ " for its correction, or two spaces */
    const char *fix;
} code_entry;

/* In the order of the manual, ending with a null code. Each call builds the table in the job's memory, so keep it. */
const code_entry *list_codes(void);

/* Null if there is no such code. */
const code_entry *find_code(const code_entry *codes, const char *code);

/* "error", "warning" or "fault". */
const char *severity_word(larch_severity severity);

#endif
