#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 40, MAX_EXPONENT = 100000 };

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static int hex_digit(char c) {
    if (is_digit(c)) return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

static const char *scan_exponent(const char *at, long *exponent) {
    if (*at != 'e' && *at != 'E') return at;
    const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digits)) return at;
    long size = 0;
    for (; is_digit(*digits); digits++)
        if (size < MAX_EXPONENT) size = size * 10 + (*digits - '0');
    *exponent += at[1] == '-' ? -size : size;
    return digits;
}

/* strtod follows the locale only in its decimal point, so it is given 1.5 as 15e-1. */
static const char *scan_decimal(const char *at, double *number) {
    char plain[MAX_DIGITS + 32] = "0";
    size_t length = 1;
    long exponent = 0;
    for (bool fraction = false; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
        } else if (length == MAX_DIGITS) {
            exponent += !fraction;
        } else {
            if (length > 1 || *at != '0') plain[length++] = *at;
            exponent -= fraction;
        }
    }
    at = scan_exponent(at, &exponent);
    if (exponent) (void)snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    *number = strtod(plain, NULL);
    return at;
}

size_t larch_scan_number(const char *text, double *number) {
    const char *at = text + (*text == '-' || *text == '+');
    double size = 0;
    if (at[0] == '0' && (at[1] | 0x20) == 'x' && hex_digit(at[2]) >= 0) {
        for (at += 2; hex_digit(*at) >= 0; at++) size = size * 16 + hex_digit(*at);
    } else if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        at = scan_decimal(at, &size);
    } else {
        return 0;
    }
    *number = *text == '-' ? -size : size;
    return (size_t)(at - text);
}

bool larch_parse_number(const char *text, double *number) {
    size_t length = larch_scan_number(text, number);
    return length && !text[length];
}

static number_text with_digits(double number, int digits) {
    char local[64];
    (void)snprintf(local, sizeof local, "%.*g", digits, number);
    number_text result = {{0}};
    size_t length = 0;
    for (const char *at = local; *at; at++) {
        /* Anything else is the locale's decimal point, which may take several bytes. */
        if (is_digit(*at) || strchr("+-e", *at))
            result.text[length++] = *at;
        else if (!length || result.text[length - 1] != '.')
            result.text[length++] = '.';
    }
    return result;
}

static number_text shortest(double number, bool as_float) {
    if (isnan(number)) return (number_text){"nan"};
    if (isinf(number)) return number < 0 ? (number_text){"-inf"} : (number_text){"inf"};
    if (number == 0) return (number_text){"0"};
    if (fabs(number) < 1e15 && number == floor(number)) return with_digits(number, 15);
    for (int digits = as_float ? 6 : 15; digits < 17; digits++) {
        number_text text = with_digits(number, digits);
        double back = 0;
        larch_scan_number(text.text, &back);
        if (as_float ? (float)back == (float)number : back == number) return text;
    }
    return with_digits(number, 17);
}

number_text larch_format_double(double number) {
    return shortest(number, false);
}

number_text larch_format_float(float number) {
    return shortest(number, true);
}
