#include "cli/command.h"
#include "cli/console.h"
#include "cli/values.h"

#include <inttypes.h>

bool usage_error(const command *chosen, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stderr, "larch: error: %s", larch_work_vformat(format, values));
    va_end(values);
    print_line(stderr, "Try 'larch%s%s --help'.", chosen ? " " : "", chosen ? chosen->name : "");
    return false;
}

static size_t count_options(const command *chosen) {
    size_t count = 0;
    while (chosen->options[count].name) count++;
    return count;
}

/* Moves `*words` on to the option's value if that is a word of its own. */
static bool parse_option(arguments *given, char ***words) {
    const command *chosen = given->command;
    const char *word = **words;
    const char *name = larch_work_text(word, strcspn(word, "="));
    const char *value = word[strlen(name)] ? word + strlen(name) + 1 : NULL;
    const option *known = chosen->options;
    while (known->name && strcmp(known->name, name) != 0) known++;
    if (!known->name) return usage_error(chosen, "unknown option '%s'", name);

    if (!known->value_name && value) return usage_error(chosen, "%s takes no value", name);
    if (known->value_name && !value && (*words)[1] && strncmp((*words)[1], "--", 2) != 0) value = *++*words;
    if (known->value_name && !(value && *value))
        return usage_error(chosen, "%s needs a value: %s %s", name, name, known->value_name);
    const char **slot = &given->values[known - chosen->options];
    if (*slot) return usage_error(chosen, "%s is given twice", name);
    *slot = value ? value : "";
    return true;
}

bool parse_arguments(const command *chosen, char **words, arguments *given) {
    *given = (arguments){.command = chosen, .values = WORK_ARRAY(const char *, count_options(chosen) + 1)};
    for (bool options_ended = false; *words; words++) {
        if (options_ended || **words != '-') {
            arrput(given->operands, *words);
        } else if (strcmp(*words, "--") == 0) {
            options_ended = true;
        } else if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0) {
            given->wants_help = true;
            return true;
        } else if (!parse_option(given, &words)) {
            return false;
        }
    }
    if (!chosen->operand)
        return !given->operands ||
               usage_error(chosen, "unexpected '%s'; '%s' takes no argument", given->operands[0], chosen->name);
    if (!given->operands && !chosen->may_omit_operand)
        return usage_error(chosen, "'%s' needs a %s", chosen->name, chosen->operand);
    if (arrlenu(given->operands) > 1 && !chosen->takes_many)
        return usage_error(chosen, "unexpected '%s'; '%s' takes one %s", given->operands[1], chosen->name,
                           chosen->operand);
    return true;
}

bool read_count_option(const arguments *given, int index, uint64_t *result) {
    const char *text = given->values[index];
    return !text || parse_unsigned(text, result) ||
           usage_error(given->command, "%s is '%s'; expected a whole number from 0 to %" PRIu64,
                       given->command->options[index].name, text, UINT64_MAX);
}

bool read_json_option(const arguments *given, int index, const char *json_name, bool *as_json) {
    const char *text = given->values[index];
    *as_json = text && strcmp(text, json_name) == 0;
    return !text || *as_json || strcmp(text, "text") == 0 ||
           usage_error(given->command, "%s is '%s'; expected text or %s", given->command->options[index].name, text,
                       json_name);
}

const char *command_synopsis(const command *chosen) {
    const char *operand = chosen->operand ? larch_work_format(chosen->may_omit_operand ? " [%s]%s" : " %s%s",
                                                              chosen->operand, chosen->takes_many ? "..." : "")
                                          : "";
    return larch_work_format("%s%s [OPTION]...", chosen->name, operand);
}

void print_command_help(const command *chosen) {
    printf("Usage: larch %s\n\n%s\n\nOptions:\n", command_synopsis(chosen), chosen->details);
    for (const option *known = chosen->options; known->name; known++)
        printf("  %-22s%s\n", larch_work_format("%s %s", known->name, known->value_name ? known->value_name : ""),
               known->help);
    printf("  %-22s%s\n", "--help", "show this help");
}
