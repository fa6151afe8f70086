#include "arguments.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool argument_is(const arguments *args, const char *option) {
    return strcmp(*args->at, option) == 0;
}

const char *text_after(arguments *args) {
    if (!args->at[1]) refuse_argument(args, *args->at, "needs a value");
    return *++args->at;
}

uint64_t number_after(arguments *args, uint64_t highest) {
    const char *option = *args->at, *text = text_after(args);
    char *end, problem[64];
    errno = 0;
    unsigned long long number = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && number <= highest) return number;
    (void)snprintf(problem, sizeof problem, "needs a whole number from 0 to %llu", (unsigned long long)highest);
    refuse_argument(args, option, problem);
}

void refuse_argument(const arguments *args, const char *argument, const char *problem) {
    (void)fprintf(stderr, "%s: '%s' %s\nTry '%s --help'.\n", args->program, argument, problem, args->program);
    exit(2);
}
