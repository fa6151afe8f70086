/* `larch diff`, on two files or as git's diff driver. */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/diff_output.h"
#include "cli/file_kind.h"
#include "cli/project.h"

#include <stdlib.h>

enum { CATALOG, EXIT_CODE, FORMAT, OPTION_COUNT };

static const option options[OPTION_COUNT + 1] = {
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: the nearest larch.json above NEW, else OLD)"},
    [EXIT_CODE] = {"--exit-code", NULL, "exit with 1 if the behaviour has changed"},
    [FORMAT] = {"--format", "text|json", "a report to read (default), or one JSON object"},
};

/* What git passes. The last two come only with a rename or a copy. */
enum {
    GIT_PATH,
    GIT_OLD_FILE,
    GIT_OLD_HASH,
    GIT_OLD_MODE,
    GIT_NEW_FILE,
    GIT_NEW_HASH,
    GIT_NEW_MODE,
    GIT_NEW_PATH,
    GIT_HEADER
};

/* A file as it is named, and where its content is. */
typedef struct side {
    const char *path, *content;
} side;

static bool is_nothing(const char *file) {
    return strcmp(file, "/dev/null") == 0;
}

/* ---- Comparing ---- */

/* A catalog that was only found nearby may itself be what is compared, or be in the middle of an edit. */
static const larch_library *open_catalog(const char *chosen, side before, side after) {
    if (chosen) return open_library(chosen, print_diagnostic, NULL);
    const char *nearest = is_nothing(after.path) ? NULL : find_catalog(after.path);
    if (!nearest && !is_nothing(before.path)) nearest = find_catalog(before.path);
    bool is_compared = strcmp(after.path + strlen(folder_of(after.path)), "larch.json") == 0 ||
                       strcmp(before.path + strlen(folder_of(before.path)), "larch.json") == 0;
    const larch_library *library = is_compared ? NULL : open_library(nearest, NULL, NULL);
    return library ? library : open_library(NULL, NULL, NULL);
}

/* It is read only once, since it may be a pipe. */
static diff_input fetch_input(const larch_library *library, side file, findings *found) {
    diff_input input = {library, file.path};
    if (is_nothing(file.content)) return input;
    const source *text = open_file(found, file.content);
    if (!text) return input;
    input.bytes = (larch_bytes){text->text, text->size};
    file_kind kind = recognise_source(text);
    if (kind == FILE_SCENARIO || kind == FILE_FOREIGN)
        larch_error(found, (position){.file = file.path}, "not-a-tree",
                    "this is not a tree file; expected trees, a brain, a palette or a catalog");
    return input;
}

static void keep_error(void *context, const larch_diagnostic *diagnostic) {
    larch_diagnostic **errors = context;
    if (diagnostic->severity == LARCH_ERROR) arrput(*errors, *diagnostic);
}

static difference compare_files(const larch_library *library, side before, side after, diff_def *def) {
    findings old_found = {0}, new_found = {0};
    def->before = fetch_input(library, before, &old_found);
    def->after = fetch_input(library, after, &new_found);
    if (!old_found.error_count && !new_found.error_count) return larch_diff(def);
    difference failed = {0};
    larch_findings_report(&old_found, keep_error, (void *)&failed.old_errors);
    larch_findings_report(&new_found, keep_error, (void *)&failed.new_errors);
    return failed;
}

static exit_status diff_two_files(const arguments *given) {
    bool as_json = false;
    if (!read_json_option(given, FORMAT, "json", &as_json)) return STATUS_USAGE;
    side before = {given->operands[0], given->operands[0]}, after = {given->operands[1], given->operands[1]};
    const larch_library *library = open_catalog(given->values[CATALOG], before, after);
    if (!library) return STATUS_FAILED;
    diff_def def = {0};
    difference found = compare_files(library, before, after, &def);
    if (!found.compared) {
        for (size_t i = 0; i < arrlenu(found.old_errors); i++) print_diagnostic(NULL, &found.old_errors[i]);
        for (size_t i = 0; i < arrlenu(found.new_errors); i++) print_diagnostic(NULL, &found.new_errors[i]);
        return STATUS_FAILED;
    }
    if (as_json)
        print_difference_as_json(&found);
    else
        print_difference(&def, &found);
    bool may_differ = found.changes || found.old_errors || found.new_errors;
    return given->values[EXIT_CODE] && may_differ ? STATUS_FAILED : STATUS_DONE;
}

/* ---- For git, which stops at any exit status but 0 ---- */

static bool is_git_mode(const char *word) {
    return strcmp(word, ".") == 0 || (strlen(word) == 6 && strspn(word, "01234567") == 6);
}

static bool is_called_by_git(const char **words) {
    size_t count = arrlenu(words);
    if (count == 1) return getenv("GIT_DIFF_PATH_TOTAL") != NULL;
    return count > GIT_NEW_MODE && count <= GIT_HEADER + 1 && is_git_mode(words[GIT_OLD_MODE]) &&
           is_git_mode(words[GIT_NEW_MODE]);
}

static void print_git_heading(const char **words, side before, side after) {
    if (strcmp(before.path, after.path) != 0)
        print_line(stdout, "=== %s -> %s", before.path, after.path);
    else if (is_nothing(before.content) || is_nothing(after.content))
        print_line(stdout, "=== %s (%s)", after.path, is_nothing(before.content) ? "new file" : "deleted");
    else if (strcmp(words[GIT_OLD_MODE], words[GIT_NEW_MODE]) != 0)
        print_line(stdout, "=== %s (mode %s -> %s)", after.path, words[GIT_OLD_MODE], words[GIT_NEW_MODE]);
    else
        print_line(stdout, "=== %s", after.path);
}

static void print_git_fallback(const difference *found) {
    const larch_diagnostic *cause = found->new_errors ? found->new_errors : found->old_errors;
    if (cause)
        print_line(stdout, "Not compared. The %s version%s: %s.", found->new_errors ? "new" : "old",
                   cause->line ? larch_work_format(", line %u", cause->line) : "", cause->message);
    printf("Add --no-ext-diff to the git command to see the change as text.\n");
}

static exit_status diff_for_git(const arguments *given) {
    const char **words = given->operands;
    if (arrlenu(words) == 1) {
        print_line(stdout, "=== %s (unmerged)", words[GIT_PATH]);
        return STATUS_DONE;
    }
    side before = {words[GIT_PATH], words[GIT_OLD_FILE]};
    side after = {words[arrlenu(words) > GIT_NEW_PATH ? GIT_NEW_PATH : GIT_PATH], words[GIT_NEW_FILE]};
    print_git_heading(words, before, after);
    const larch_library *library = open_catalog(given->values[CATALOG], before, after);
    /* Git shows each included file in its turn. */
    diff_def def = {.own_content_only = true};
    difference found = compare_files(library ? library : open_library(NULL, NULL, NULL), before, after, &def);
    if (found.compared)
        print_difference(&def, &found);
    else
        print_git_fallback(&found);
    printf("\n");
    return STATUS_DONE;
}

static exit_status diff(const arguments *given) {
    if (is_called_by_git(given->operands)) return diff_for_git(given);
    if (arrlenu(given->operands) == 2) return diff_two_files(given);
    usage_error(given->command, "'diff' takes two files, as in 'larch diff old.xml new.xml'");
    return STATUS_USAGE;
}

const command diff_command = {
    .name = "diff",
    .operand = "FILE",
    .takes_many = true,
    .summary = "compare two versions of a tree file by meaning",
    .details = "'larch diff OLD NEW' lists the trees, nodes, ports, keys and handlers that differ,\n"
               "and ignores layout, ids and spelling. The files may be of any two formats, and\n"
               "need not compile. The exit status is 0 whether or not they differ.\n\n"
               "For git, put '*.xml diff=larch' in .gitattributes, and run:\n"
               "  git config diff.larch.command 'larch diff --'",
    .options = options,
    .run = diff,
};
