/* `larch explain`: what a diagnostic's code means, for one code, as a list, or as the manual's page. */
#include "cli/codes.h"
#include "cli/command.h"
#include "model/spelling.h"

#include <stdio.h>

enum { FORMAT, OPTION_COUNT };

static const option options[OPTION_COUNT + 1] = {
    [FORMAT] = {"--format", "text|markdown", "text to read (default), or in full as Markdown"},
};

static const char introduction[] =
    "# Diagnostic codes\n\n"
    "Every error, warning and fault has a code, and `larch explain CODE` prints its entry. `./dev docs` writes this\n"
    "page from `src/cli/codes.txt`.\n\n"
    "| severity | meaning |\n|---|---|\n"
    "| error | The file does not load, or the command fails. |\n"
    "| warning | It loads, but probably does not do what was meant. |\n"
    "| fault | It shows only while running, and [fails the node or the call](expressions.md#faults) that met it. |\n\n"
    "Each entry gives the code's usual severity. In the examples, `-` marks the mistake and `+` its correction.\n"
    "Attack, Flee, FindEnemy, MoveTo, Patrol and SeesEnemy stand for a game's own nodes.\n";

static bool begins_group(const code_entry *codes, const code_entry *entry) {
    return entry == codes || entry->group != entry[-1].group;
}

static void print_list(const code_entry *codes) {
    for (const code_entry *entry = codes; entry->code; entry++) {
        if (begins_group(codes, entry)) printf("%s%s:\n", entry == codes ? "" : "\n", entry->group);
        printf("  %-24s%-9s%s\n", entry->code, severity_word(entry->severity), entry->summary);
    }
    printf("\n'larch explain CODE' says more about one of them.\n");
}

static void print_entry(const code_entry *entry) {
    printf("%s (%s): %s\n\n%s\n", entry->code, severity_word(entry->severity), entry->summary, entry->meaning);
    if (*entry->example) printf("Example (- the mistake, + its correction):\n\n%s\n", entry->example);
    printf("%s", entry->fix);
}

static void print_section(const code_entry *entry) {
    printf("### %s\n\n*%s*: %s\n\n%s\n", entry->code, severity_word(entry->severity), entry->summary, entry->meaning);
    if (*entry->example) printf("```diff\n%s```\n\n", entry->example);
    printf("%s", entry->fix);
}

static void print_page(const code_entry *codes) {
    printf("%s", introduction);
    for (const code_entry *entry = codes; entry->code; entry++) {
        if (begins_group(codes, entry)) printf("\n## %s\n", entry->group);
        printf("\n");
        print_section(entry);
    }
}

static exit_status refuse_code(const code_entry *codes, const char *typed) {
    speller guess = {.typed = typed};
    for (; codes->code; codes++) larch_offer_name(&guess, codes->code);
    usage_error(&explain_command, "unknown code '%s'%s", larch_excerpt(typed),
                guess.best ? larch_suggest(&guess) : "; 'larch explain' lists them all");
    return STATUS_USAGE;
}

/* A message shows its code in brackets, and they are easily copied along. */
static const char *without_brackets(const char *typed) {
    size_t length = strlen(typed);
    return *typed == '[' && typed[length - 1] == ']' ? larch_work_text(typed + 1, length - 2) : typed;
}

static exit_status explain(const arguments *given) {
    bool as_markdown = false;
    if (!read_json_option(given, FORMAT, "markdown", &as_markdown)) return STATUS_USAGE;
    const code_entry *codes = list_codes();
    if (!given->operands) {
        (as_markdown ? print_page : print_list)(codes);
        return STATUS_DONE;
    }
    const char *typed = without_brackets(given->operands[0]);
    const code_entry *entry = find_code(codes, typed);
    if (!entry) return refuse_code(codes, typed);
    (as_markdown ? print_section : print_entry)(entry);
    return STATUS_DONE;
}

static const char *code_name(size_t index) {
    return list_codes()[index].code;
}

const command explain_command = {
    .name = "explain",
    .operand = "CODE",
    .may_omit_operand = true,
    .operand_choice = code_name,
    .summary = "say what an error, a warning or a fault means",
    .details = "Prints what the code at the end of a message means, with an example and the fix.\n"
               "Without a code, lists them all.",
    .options = options,
    .run = explain,
};
