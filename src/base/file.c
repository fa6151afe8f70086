#include "base/file.h"

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <stdlib.h>
#include <windows.h>

/* Here fopen would take the path to be in the user's code page. */
FILE *larch_open_file(const char *path, file_purpose purpose) {
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    wchar_t *wide = length > 0 ? calloc((size_t)length, sizeof *wide) : NULL;
    if (!wide) {
        errno = length > 0 ? ENOMEM : EILSEQ;
        return NULL;
    }
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    FILE *file = _wfopen(wide, purpose == FOR_READING ? L"rb" : L"wb");
    int cause = errno;
    free(wide);
    errno = cause;
    return file;
}

#else

FILE *larch_open_file(const char *path, file_purpose purpose) {
    return fopen(path, purpose == FOR_READING ? "rb" : "wb");
}

#endif
