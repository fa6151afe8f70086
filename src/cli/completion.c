/* `larch completion`: a script for a shell, made from the table of commands. */
#include "cli/command.h"

#include <stdio.h>

/* ---- What can be typed ---- */

/* For an option's value or an operand. With neither, nothing can be offered. */
typedef struct offer {
    const char *words; /* each after a space; none needs quoting */
    bool files;
} offer;

static void offer_word(offer *so_far, const char *word) {
    so_far->words = larch_work_format("%s %s", so_far->words ? so_far->words : "", word);
}

static offer offer_for_value(const option *known) {
    offer result = {.files = strcmp(known->value_name, "FILE") == 0};
    for (const char *const *choice = known->choices; choice && *choice; choice++) offer_word(&result, *choice);
    if (!strchr(known->value_name, '|')) return result;
    for (const char *at = known->value_name; *at; at += *at == '|') {
        size_t length = strcspn(at, "|");
        offer_word(&result, larch_work_text(at, length));
        at += length;
    }
    return result;
}

static offer offer_for_operand(const command *chosen) {
    offer result = {.files = chosen->operand && !chosen->operand_choice};
    const char *word;
    for (size_t i = 0; chosen->operand_choice && (word = chosen->operand_choice(i)); i++) offer_word(&result, word);
    return result;
}

static const char *command_name(size_t index) {
    return all_commands[index] ? all_commands[index]->name : NULL;
}

static const option no_options[] = {{0}};
static const option help_option = {"--help", NULL, "show how to use it"};

/* It is no entry of the table, but it completes as one. */
static const command help_command = {.name = "help",
                                     .operand = "COMMAND",
                                     .operand_choice = command_name,
                                     .summary = "show how to use a command",
                                     .options = no_options};

static void for_each_command(void (*print)(const command *chosen)) {
    for (const command *const *each = all_commands; *each; each++) print(*each);
    print(&help_command);
}

static void for_each_option(const command *chosen, void (*print)(const command *chosen, const option *known)) {
    for (const option *known = chosen->options; known->name; known++) print(chosen, known);
    print(chosen, &help_option);
}

/* For the inside of single quotes, with a backslash before each character in `special`. */
static const char *quoted(const char *text, const char *special) {
    char *result = NULL;
    for (; *text; text++) {
        if (strchr(special, *text)) arrput(result, '\\');
        if (*text == '\'') memcpy(arraddnptr(result, 3), "'\\'", 3);
        arrput(result, *text);
    }
    arrput(result, '\0');
    return result;
}

/* ---- bash ---- */

static const char *bash_reply(offer what) {
    return what.files ? "compopt -o default" : larch_work_format("words='%s'", what.words ? what.words + 1 : "");
}

static void print_bash_name(const command *chosen) {
    printf(" %s", chosen->name);
}

static void print_bash_value(const command *chosen, const option *known) {
    if (known->value_name)
        printf("    '%s %s '*) %s ;;\n", chosen->name, known->name, bash_reply(offer_for_value(known)));
}

static void print_bash_option(const command *chosen, const option *known) {
    printf("%s%s", known->name, known == &help_option ? "" : " ");
    (void)chosen;
}

static void print_bash_command(const command *chosen) {
    for_each_option(chosen, print_bash_value);
    printf("    '%s '*' -') words='", chosen->name);
    for_each_option(chosen, print_bash_option);
    printf("' ;;\n    '%s '*) %s ;;\n", chosen->name, bash_reply(offer_for_operand(chosen)));
}

static void print_bash(void) {
    printf("_larch() {\n"
           "    local word=$2 previous=$3 name=${COMP_WORDS[1]} words=\n"
           "    # Bash splits --name=value at the equals sign.\n"
           "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    ((COMP_CWORD == 1)) && name=\n"
           "    case \"$name $previous ${word:0:1}\" in\n"
           "    ' '*) words='--help --version");
    for_each_command(print_bash_name);
    printf("' ;;\n");
    for_each_command(print_bash_command);
    printf("    esac\n"
           "    COMPREPLY=()\n"
           "    for name in $words; do\n"
           "        [[ $name == \"$word\"* ]] && COMPREPLY+=(\"$name\")\n"
           "    done\n"
           "    return 0\n"
           "}\n"
           "complete -F _larch larch\n");
}

/* ---- zsh ---- */

static const char *zsh_action(offer what) {
    return what.files ? "_files" : what.words ? larch_work_format("(%s)", what.words + 1) : " ";
}

static void print_zsh_name(const command *chosen) {
    printf("        '%s:%s'\n", chosen->name, quoted(chosen->summary, "\\"));
}

static void print_zsh_option(const command *chosen, const option *known) {
    (void)chosen;
    bool takes_equals = known->value_name && known->name[1] == '-';
    printf(" \\\n        '%s%s[%s]", known->name, takes_equals ? "=" : "", quoted(known->help, "\\[]"));
    if (known->value_name) printf(":%s:%s", known->value_name, zsh_action(offer_for_value(known)));
    printf("'");
}

static void print_zsh_command(const command *chosen) {
    printf("%s)\n    _arguments -S", chosen->name);
    for_each_option(chosen, print_zsh_option);
    if (chosen->operand)
        printf(" \\\n        '%s:%s:%s'", chosen->takes_many ? "*" : "1", chosen->operand,
               zsh_action(offer_for_operand(chosen)));
    printf("\n    ;;\n");
}

static void print_zsh(void) {
    printf("#compdef larch\n"
           "_larch() {\n"
           "if ((CURRENT == 2)); then\n"
           "    local -a names=(\n");
    for_each_command(print_zsh_name);
    printf("        '--help:list the commands'\n"
           "        '--version:show the version'\n"
           "    )\n"
           "    _describe command names\n"
           "    return\n"
           "fi\n"
           "shift words\n"
           "((CURRENT--))\n"
           "case $words[1] in\n");
    for_each_command(print_zsh_command);
    printf("esac\n"
           "}\n"
           "# Found through fpath, this file is itself the first call. Sourced, it has yet to be registered.\n"
           "if [[ $zsh_eval_context[-1] == file ]]; then compdef _larch larch; else _larch; fi\n");
}

/* ---- fish ---- */

static const char *fish_offer(offer what) {
    return what.files ? " -F" : what.words ? larch_work_format(" -f -a '%s'", what.words + 1) : " -f";
}

static void print_fish_option(const command *chosen, const option *known) {
    bool is_long = known->name[1] == '-';
    printf("complete -c larch -n '__larch_runs %s' -%c %s -d '%s'", chosen->name, is_long ? 'l' : 's',
           known->name + 1 + is_long, quoted(known->help, "\\"));
    if (known->value_name) printf(" -r%s", fish_offer(offer_for_value(known)));
    printf("\n");
}

static void print_fish_command(const command *chosen) {
    printf("\ncomplete -c larch -n __fish_use_subcommand -f -a %s -d '%s'\n", chosen->name,
           quoted(chosen->summary, "\\"));
    offer operand = offer_for_operand(chosen);
    if (!operand.files) printf("complete -c larch -n '__larch_runs %s'%s\n", chosen->name, fish_offer(operand));
    for_each_option(chosen, print_fish_option);
}

static void print_fish(void) {
    printf("function __larch_runs\n"
           "    set -l words (commandline -opc)\n"
           "    test \"$words[2]\" = $argv[1]\n"
           "end\n\n"
           "complete -c larch -n __fish_use_subcommand -l help -d 'list the commands'\n"
           "complete -c larch -n __fish_use_subcommand -l version -d 'show the version'\n");
    for_each_command(print_fish_command);
}

/* ---- The command ---- */

static const struct {
    const char *name;
    void (*print)(void);
} shells[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}, {0}};

static const char *shell_name(size_t index) {
    return shells[index].name;
}

static exit_status print_completion(const arguments *given) {
    for (size_t i = 0; shells[i].name; i++) {
        if (strcmp(shells[i].name, given->operands[0]) != 0) continue;
        shells[i].print();
        return STATUS_DONE;
    }
    usage_error(given->command, "there is no completion for '%s'; expected bash, zsh or fish", given->operands[0]);
    return STATUS_USAGE;
}

const command completion_command = {
    .name = "completion",
    .operand = "SHELL",
    .operand_choice = shell_name,
    .summary = "print a shell's completion script",
    .details = "SHELL is bash, zsh or fish. Installing Larch puts these scripts where each shell\n"
               "looks for them.",
    .options = no_options,
    .run = print_completion,
};
