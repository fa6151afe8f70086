/* Reading a command line, one argument at a time. Wrong usage ends the program with status 2. */
#ifndef SAMPLES_ARGUMENTS_H
#define SAMPLES_ARGUMENTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct arguments {
    const char *program; /* for messages */
    char **at;           /* the current argument; null follows the last */
} arguments;

bool argument_is(const arguments *args, const char *option);

/* These move on from an option to its value. */
const char *text_after(arguments *args);
uint64_t number_after(arguments *args, uint64_t highest);

_Noreturn void refuse_argument(const arguments *args, const char *argument, const char *problem);

#endif
