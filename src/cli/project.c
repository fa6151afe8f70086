#include "cli/project.h"

#include "model/work.h"

#include <stdlib.h>
#include <unistd.h>

const char *find_catalog(const char *file) {
    const char *slash = strrchr(file, '/');
    const char *folder = larch_work_text(file, slash ? (size_t)(slash - file) + 1 : 0);
    /* Beside the file, it keeps the user's own spelling of the folder for messages. */
    const char *path = larch_work_format("%slarch.json", folder);
    if (access(path, F_OK) == 0) return path;

    char *absolute = realpath(*folder ? folder : ".", NULL);
    if (!absolute) return NULL;
    larch_work_defer(free, absolute);
    for (char *end = strrchr(absolute, '/'); end; end = strrchr(absolute, '/')) {
        *end = 0;
        path = larch_work_format("%s/larch.json", absolute);
        if (access(path, F_OK) == 0) return path;
    }
    return NULL;
}
