#include "model/spelling.h"

#include <string.h>

enum { LONGEST = 64 };

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* How many letters must be added, dropped, replaced or swapped with a neighbour. Case is free. */
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST + 1];
    for (size_t k = 0; k <= b_length; k++) rows[0][k] = k;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t k = 1; k <= b_length; k++) {
            row[k] = least(least(row[k - 1], above[k]) + 1, above[k - 1] + (lower(a[i - 1]) != lower(b[k - 1])));
            if (i > 1 && k > 1 && lower(a[i - 1]) == lower(b[k - 2]) && lower(a[i - 2]) == lower(b[k - 1]))
                row[k] = least(row[k], two_above[k - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void larch_offer_name(speller *guess, const char *name) {
    if (!guess->typed || strcmp(guess->typed, name) == 0) return;
    size_t typed = strlen(guess->typed), length = strlen(name),
           allowed = least((typed > length ? typed : length) / 3, 3);
    if (typed > LONGEST || length > LONGEST || typed > length + allowed || length > typed + allowed) return;
    size_t distance = count_edits(guess->typed, typed, name, length);
    if (distance > allowed || (guess->best && distance >= guess->distance)) return;
    guess->best = name;
    guess->distance = distance;
}

void larch_offer_names(speller *guess, const name_table *names) {
    for (uint32_t i = 0; guess->typed && i < names->count; i++) larch_offer_name(guess, names->entries[i].name);
}

const char *larch_suggest(const speller *guess) {
    return guess->best ? larch_work_format("; did you mean `%s`?", larch_excerpt(guess->best)) : "";
}
