/* Numbers to and from text, whatever the host's locale. */
#ifndef LARCH_BASE_NUMBER_H
#define LARCH_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

/* Reads a sign, digits, a fraction and an exponent, or 0x and hex digits. Returns how many characters that took: 0 if
 * `text` does not start with a number. */
size_t larch_scan_number(const char *text, double *number);

/* The same, where the number must be the whole text. */
bool larch_parse_number(const char *text, double *number);

typedef struct number_text {
    char text[32];
} number_text;

/* The fewest digits that read back as the same double, or the same float: "3", "0.1", "1e+30", "inf", "nan". */
number_text larch_format_double(double number);
number_text larch_format_float(float number);

#endif
