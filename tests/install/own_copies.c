/* Linked into game.c: a game's own stb_ds, and a stand-in for its own cJSON. That is the system's, made to look like
 * another version: it has no other functions, and its types have other numbers. */
#define _GNU_SOURCE /* RTLD_NEXT */

#include <cJSON.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static int arrays_grown, texts_parsed;

#define STBDS_REALLOC(context, memory, size) (arrays_grown++, realloc(memory, size))
#define STBDS_FREE(context, memory) free(memory)
#define STB_DS_IMPLEMENTATION
#include <stb_ds.h>

static void find_original(const char *name, void *function) {
    void *found = dlsym(RTLD_NEXT, name);
    if (!found) abort();
    memcpy(function, &found, sizeof found);
}

static void forget_types(cJSON *item) {
    for (; item; item = item->next) {
        item->type = 0;
        forget_types(item->child);
    }
}

static void tell_counts(void) {
    (void)fprintf(stderr, "the game's stb_ds grew %d arrays, and its cJSON parsed %d texts\n", arrays_grown,
                  texts_parsed);
}

cJSON *cJSON_Parse(const char *value) {
    cJSON *(*parse)(const char *);
    find_original("cJSON_Parse", &parse);
    if (!texts_parsed++ && atexit(tell_counts) != 0) abort();
    cJSON *root = parse(value);
    forget_types(root);
    return root;
}

void cJSON_Delete(cJSON *item) {
    void (*delete_item)(cJSON *);
    find_original("cJSON_Delete", &delete_item);
    delete_item(item);
}
