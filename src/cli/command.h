/* A command of `larch`, and its arguments. A command runs inside a job (model/work.h). */
#ifndef LARCH_CLI_COMMAND_H
#define LARCH_CLI_COMMAND_H

#include "model/work.h"

typedef enum exit_status { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } exit_status;

typedef struct option {
    const char *name;       /* with its dashes */
    const char *value_name; /* null for a flag */
    const char *help;
    const char *const *choices; /* for completion, if `value_name` is no FILE and no "a|b"; ends with null */
} option;

typedef struct arguments {
    const struct command *command;
    const char **operands; /* an stb_ds array */
    const char **values;   /* by index of the option: null if it was not given, "" for a flag that was */
    bool wants_help;
} arguments;

typedef struct command {
    const char *name;
    const char *operand; /* such as "TREE", of which one is then required; null if it takes none */
    bool takes_many;     /* operands */
    bool may_omit_operand;
    /* For completion: the operand's word with that index, or null after the last. Without this it is a path. */
    const char *(*operand_choice)(size_t index);
    const char *summary; /* one line */
    const char *details;
    const option *options; /* ends with a null name */
    exit_status (*run)(const arguments *given);
} command;

extern const command run_command;
extern const command check_command;
extern const command explain_command;
extern const command test_command;
extern const command diff_command;
extern const command view_command;
extern const command convert_command;
extern const command cook_command;
extern const command palette_command;
extern const command schema_command;
extern const command nodes_command;
extern const command manual_command;
extern const command completion_command;

extern const command *const all_commands[]; /* ends with null */

extern const char program_summary[], exit_status_summary[];

/* `words` follow the command's name and end with null. Returns false after a usage error. */
bool parse_arguments(const command *chosen, char **words, arguments *given);

/* Leaves `result` alone if the option was not given. Returns false after a usage error. */
bool read_count_option(const arguments *given, int index, uint64_t *result);

/* Reads an option that is "text", the default, or `json_name`. Returns false after a usage error. */
bool read_json_option(const arguments *given, int index, const char *json_name, bool *as_json);

/* Prints the message and where help is. `chosen` may be null. Returns false. */
bool usage_error(const command *chosen, const char *format, ...) PRINTF_LIKE(2, 3);

/* "check PATH... [OPTION]..." */
const char *command_synopsis(const command *chosen);

void print_command_help(const command *chosen);

#endif
