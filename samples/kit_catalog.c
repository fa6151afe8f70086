/* Prints the kit's catalog, which is trees/larch.json. A game writes its own the same way, after its definitions. */
#include <larch/kit.h>
#include <larch/larch.h>

#include <stdio.h>

static void print(void *file, const char *text, size_t size) {
    (void)fwrite(text, 1, size, file);
}

int main(void) {
    larch_library *library = larch_library_create(NULL);
    bool written = library && larch_define_kit(library, NULL) && larch_write_catalog(library, print, stdout);
    larch_library_destroy(library);
    return written && fflush(stdout) == 0 && !ferror(stdout) ? 0 : 1;
}
