/* A file's bytes to UTF-8. The encoding is that of the byte order mark, else of the XML declaration, else UTF-8. */
#ifndef LARCH_FORMATS_ENCODING_H
#define LARCH_FORMATS_ENCODING_H

#include "larch/load.h"

typedef struct decoded {
    const char *text; /* borrowed or in the job's memory; not terminated */
    size_t size;
    const char *error, *warning; /* each may be null */
    size_t problem_at;           /* where in `text`, which is valid up to there */
} decoded;

decoded larch_decode(larch_bytes bytes);

#endif
