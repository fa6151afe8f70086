/* `larch manual`: the man page, made from the table of commands. */
#include "cli/command.h"

#include <stdio.h>

static void print_escaped(char c) {
    switch (c) {
    case '-': printf("\\-"); break;
    case '\\': printf("\\e"); break;
    case '\'': printf("\\(aq"); break;
    case '`': printf("\\(ga"); break;
    default: putchar(c);
    }
}

/* An empty line begins a paragraph. An indented one is an example, which is not filled. */
static void print_roff(const char *text) {
    while (*text) {
        bool is_example = *text == ' ';
        printf("%s", is_example ? ".nf\n" : *text == '\n' ? ".PP" : *text == '.' ? "\\&" : "");
        for (; *text && *text != '\n'; text++) print_escaped(*text);
        printf("%s\n", is_example ? "\n.fi" : "");
        text += *text == '\n';
    }
}

static void print_item(const char *name, const char *value_name, const char *meaning) {
    printf(".TP\n%s ", value_name ? ".BI" : ".B");
    print_roff(value_name ? larch_work_format("%s \" %s\"", name, value_name) : name);
    print_roff(meaning);
}

static void print_command(const command *chosen) {
    printf(".SS larch ");
    print_roff(command_synopsis(chosen));
    print_roff(chosen->details);
    for (const option *known = chosen->options; known->name; known++)
        print_item(known->name, known->value_name, known->help);
}

static exit_status print_manual(const arguments *given) {
    (void)given;
    printf(".TH LARCH 1 \"\" \"Larch " LARCH_VERSION "\"\n"
           ".SH NAME\nlarch \\- run, check and convert behaviour trees\n"
           ".SH SYNOPSIS\n.B larch\n.I COMMAND\n.RI [ ARGUMENT ]...\n"
           ".SH DESCRIPTION\n");
    print_roff(program_summary);
    for (const command *const *each = all_commands; *each; each++) print_item((*each)->name, NULL, (*each)->summary);
    printf(".SH OPTIONS\n");
    print_item("--help", NULL, "list the commands; after a command, show how to use it");
    print_item("--version", NULL, "show the version");
    printf(".SH COMMANDS\n");
    for (const command *const *each = all_commands; *each; each++) print_command(*each);
    printf(".SH EXIT STATUS\n");
    print_roff(exit_status_summary);
    printf(".SH SEE ALSO\n");
    print_roff("The manual, whose pages are named above, is installed in share/doc/larch/docs.");
    return STATUS_DONE;
}

static const option options[] = {{0}};

const command manual_command = {
    .name = "manual",
    .summary = "print the man page",
    .details = "Prints the man page, in roff. To read it: larch manual | man -l -",
    .options = options,
    .run = print_manual,
};
