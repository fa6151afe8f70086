#define _POSIX_C_SOURCE 200809L
#include "child.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_PATH = 4096, MOST_WORDS = 16, CANNOT_RUN = 127 };

static _Noreturn void become(const char *neighbour, const char *command) {
    char line[LONGEST_PATH], path[2 * LONGEST_PATH], *rest = NULL;
    (void)snprintf(line, sizeof line, "%s", command);
    char *words[MOST_WORDS + 1] = {strtok_r(line, " ", &rest)};
    for (int i = 1; i < MOST_WORDS && words[i - 1]; i++) words[i] = strtok_r(NULL, " ", &rest);

    const char *slash = strrchr(neighbour, '/');
    (void)snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - neighbour) : 0, neighbour, words[0]);
    execvp(path, words);
    perror(path);
    _exit(CANNOT_RUN);
}

bool run_child(const char *neighbour, const char *command, json_line *output) {
    FILE *printed = tmpfile();
    if (!printed) return false;
    pid_t child = fork();
    if (child == 0) {
        if (dup2(fileno(printed), STDOUT_FILENO) < 0) _exit(CANNOT_RUN);
        become(neighbour, command);
    }
    int ending = 0;
    bool done = child > 0 && waitpid(child, &ending, 0) == child && WIFEXITED(ending) && WEXITSTATUS(ending) == 0 &&
                fseek(printed, 0, SEEK_SET) == 0;
    output->text[done ? fread(output->text, 1, sizeof output->text - 1, printed) : 0] = 0;
    (void)fclose(printed);
    return done;
}

double number_in(const json_line *line, const char *member) {
    char label[128], *end;
    (void)snprintf(label, sizeof label, "\"%s\":", member);
    const char *found = strstr(line->text, label);
    if (!found) return NAN;
    double number = strtod(found + strlen(label), &end);
    return end == found + strlen(label) ? NAN : number;
}
