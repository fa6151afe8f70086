#include "shell.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_PATH = 4096, MOST_WORDS = 16 };

static char folder[LONGEST_PATH];

void enter_folder(void) {
    const char *build = getenv("LARCH_BUILD_DIR");
    ck_assert_ptr_nonnull(build);
    (void)snprintf(folder, sizeof folder, "%s/tests/cli/scratch-XXXXXX", build);
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
    put_file("larch.json", "{}"); /* ends the search for a catalog here */
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void leave_folder(void) {
    ck_assert_int_eq(chdir(".."), 0);
    ck_assert_int_eq(nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

void put_file(const char *path, const char *sample) {
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_int_ge(fputs(json_text(sample), file), 0);
    ck_assert_int_eq(fclose(file), 0);
}

static void read_back(FILE *file, char *text) {
    ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
    text[fread(text, 1, RIG_TEXT - 1, file)] = 0;
    ck_assert_int_eq(fclose(file), 0);
}

const outcome *larch_exits(int status, const char *words) {
    static outcome result;
    char program[LONGEST_PATH], line[LONGEST_PATH], *arguments[MOST_WORDS + 1] = {program}, *rest = NULL;
    (void)snprintf(program, sizeof program, "%s/larch", getenv("LARCH_BUILD_DIR"));
    (void)snprintf(line, sizeof line, "%s", words);
    for (int i = 1; i < MOST_WORDS && arguments[i - 1]; i++) arguments[i] = strtok_r(i == 1 ? line : NULL, " ", &rest);

    FILE *out = tmpfile(), *err = tmpfile();
    ck_assert(out && err);
    pid_t child = fork();
    if (child == 0) {
        if (dup2(fileno(out), STDOUT_FILENO) >= 0 && dup2(fileno(err), STDERR_FILENO) >= 0) execv(program, arguments);
        _exit(127);
    }
    int ending = 0;
    ck_assert_int_eq(waitpid(child, &ending, 0), child);
    read_back(out, result.out);
    read_back(err, result.err);
    /* A sanitizer exits with 1, as bad input does. */
    ck_assert_msg(WIFEXITED(ending) && !strstr(result.err, "Sanitizer") && !strstr(result.err, "runtime error"),
                  "larch %s crashed:\n%.1500s", words, result.err);
    ck_assert_msg(WEXITSTATUS(ending) == status, "larch %s: exit status %d\n%.1500s", words, WEXITSTATUS(ending),
                  result.err);
    return &result;
}
