/* Keys that are never written, never used, or named almost alike, and events named almost like another. */
#include "check/analysis/analysis.h"
#include "compile/literal.h"
#include "model/spelling.h"

enum { SHORTEST_WORD = 4, LONGEST_NAME = 64 }; /* among names that are compared */

/* ---- Reading and writing. A node with an error hides its uses, so these wait until there is none. ---- */

/* A node that was taken on trust may write any of its ports. A call uses the keys that it passes. */
static void note_other_uses(const compiler *c, const instance *node) {
    const resolved_node *type = node->node;
    bool trusted = type->game && larch_look_up(c, CATALOG_NODES, type->game->name)->inferred;
    for (uint32_t i = 0; i < type->port_count; i++) {
        const expression *code = node->ports[i].code;
        variable *key = code && code->kind == EXPR_KEY ? larch_names_get(&node->scope->variables, code->text) : NULL;
        if (key && trusted) key->assigned = true;
        if (key && type->callee && !key->scope->caller) key->used = true;
    }
    for (uint32_t i = 0; i < node->child_count; i++) note_other_uses(c, &node->children[i]);
}

static void check_local(findings *found, const variable *key) {
    const resolved_node *call = key->scope->call;
    if (found->error_count || !call || !key->used || key->assigned || key->initial || key->optional) return;
    larch_warn(found, key->at, "never-written",
               "'%s' is read, but no script or output port writes it: it is a key of the subtree '%s' alone. If it is "
               "the caller's, pass it "
               "in the call at %s:%u",
               larch_excerpt(key->name), call->source->callee, call->source->at.file, call->source->at.line);
}

static bool is_in_capitals(const char *name) {
    return !strpbrk(name, "abcdefghijklmnopqrstuvwxyz") && strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

/* In a script, a name that is no constant is a key: `mood == ANGRYY` compiles. */
static bool is_mistaken_constant(const compiler *c, const variable *key) {
    if (!key->type || key->type->type != LARCH_ENUM || key->declared || key->assigned || key->initial ||
        !is_in_capitals(key->name))
        return false;
    larch_error(c->found, key->at, "bad-literal",
                "the enum %s has no constant '%s', and no key of that name is declared%s", key->type->name,
                larch_excerpt(key->name), larch_suggest_constant(c, key->type, key->name));
    return true;
}

void larch_find_undeclared_keys(const compiler *c) {
    const name_table *keys = &c->root.variables;
    variable **strangers = NULL;
    for (uint32_t i = 0; c->brain->palette.sections[CATALOG_KEYS].count && i < keys->count; i++) {
        variable *key = keys->entries[i].value;
        if (key->declared || key->unknowable || is_mistaken_constant(c, key)) continue;
        speller guess = larch_speller(c->found, key->name);
        for (uint32_t k = 0; guess.typed && k < keys->count; k++)
            if (((const variable *)keys->entries[k].value)->declared) larch_offer_name(&guess, keys->entries[k].name);
        larch_error(c->found, key->at, "undeclared-key",
                    "the brain declares its keys, and '%s' is not among them or the catalog's%s",
                    larch_excerpt(key->name), larch_suggest(&guess));
        arrput(strangers, key);
    }
    for (size_t i = 0; i < arrlenu(strangers); i++)
        strangers[i]->declared = true; /* so that no warning says it again */
}

void larch_find_unused_keys(const compiler *c) {
    const name_table *declared = &c->brain->palette.sections[CATALOG_KEYS];
    for (uint32_t i = 0; i < declared->count && !c->found->error_count; i++) {
        const catalog_entry *entry = declared->entries[i].value;
        const char *name = entry->as.key.name;
        const variable *key = larch_names_get(&c->root.variables, name);
        if (key && !key->used && !larch_names_get(&c->foreign.variables, name) &&
            strcmp(entry->at.file, c->brain->main_at.file) == 0)
            larch_warn(c->found, entry->at, "unused-key", "no tree of this brain uses the key '%s'", name);
    }
}

/* ---- Names ---- */

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

/* A name in capitals is taken for a constant, which may share a key's name on purpose. */
static const char *folded(const char *name) {
    if (is_in_capitals(name)) return larch_work_format("=%s", name);
    char *fold = larch_work_text(name, strlen(name)), *to = fold;
    for (const char *from = name; *from; from++) {
        bool between_digits = from > name && strchr("0123456789", from[-1]);
        if (from == name || between_digits || !strchr("_- ", *from))
            *to++ = (char)(*from >= 'A' && *from <= 'Z' ? *from + ('a' - 'A') : *from);
    }
    *to = 0;
    return fold;
}

/* Whether that letter is in a word of some length, and not at either end: names differ on purpose at `x` or a plural.
 */
static bool is_within_word(const char *name, size_t at) {
    size_t first = at, end = at;
    while (first && is_lower(name[first - 1])) first--;
    while (is_lower(name[end])) end++;
    return first < at && at + 1 < end && end - first > SHORTEST_WORD;
}

/* A letter too many, or two letters swapped; a replaced one too often makes another word. `b` is not the longer. */
static bool is_slip(const char *a, const char *b) {
    size_t at = 0;
    while (a[at] && a[at] == b[at]) at++;
    if (!is_within_word(a, at)) return false;
    if (strcmp(a + at + 1, b + at) == 0) return true;
    return a[at + 1] == b[at] && a[at] == b[at + 1] && strcmp(a + at + 2, b + at + 2) == 0;
}

static bool is_established(const variable *key) {
    return key->declared || key->assigned;
}

/* Returns whether they were reported. */
static bool compare_names(findings *found, const variable *earlier, const variable *later, bool same_fold) {
    if (earlier == later || (earlier->declared && later->declared)) return false;
    bool swap = later->declared || (later->assigned && !is_established(earlier));
    const variable *suspect = swap ? earlier : later, *meant = swap ? later : earlier;
    const char *a = suspect->name, *b = meant->name;
    bool slip = (!suspect->assigned || meant->declared) && (strlen(a) < strlen(b) ? is_slip(b, a) : is_slip(a, b));
    if (!same_fold && !slip) return false;
    larch_warn(found, suspect->at, "similar-keys",
               "'%s' and '%s' are two keys with almost one name; did you mean `%s`?", a, b, b);
    return true;
}

/* Two names that are a slip apart are the same once a letter is left out of one or both. */
static void check_name(findings *found, name_table *folds, name_table *shortened, variable *key) {
    size_t length = strlen(key->name);
    if (length > LONGEST_NAME) return;
    const char *fold = folded(key->name);
    const variable *twin = larch_names_get(folds, fold);
    if (twin && length > 1 && compare_names(found, twin, key, true)) return;
    work_put(folds, fold, key);
    for (size_t gap = 1; gap <= length && length >= SHORTEST_WORD; gap++) {
        char *rest = larch_work_text(key->name, length);
        if (gap < length) memmove(rest + gap, rest + gap + 1, length - gap);
        const variable *other = larch_names_get(shortened, rest);
        if (other && compare_names(found, other, key, false)) return;
        if (!other) work_put(shortened, rest, key);
    }
}

/* An event needs no declaration, so a mistyped one is just never sent. */
static void check_messages(const compiler *c, bool are_questions) {
    catalog_section section = are_questions ? CATALOG_QUESTIONS : CATALOG_EVENTS;
    for (uint32_t i = 0; i < c->messages[are_questions].count; i++) {
        const message_form *each = c->messages[are_questions].entries[i].value;
        if (larch_look_up(c, section, each->name) || larch_is_lifecycle(each->name, are_questions)) continue;
        speller guess = larch_speller(c->found, each->name);
        larch_offer_names(&guess, &c->library->catalog.sections[section]);
        larch_offer_names(&guess, &c->brain->palette.sections[section]);
        if (guess.best)
            larch_warn(c->found, each->at, "misspelt-name", "nothing declares the %s '%s'%s",
                       are_questions ? "question" : "event", each->name, larch_suggest(&guess));
    }
}

void larch_check_keys(const analysis *a) {
    const compiler *c = a->c;
    check_messages(c, false);
    check_messages(c, true);
    for (size_t i = 0; i < arrlenu(a->roots); i++) note_other_uses(c, a->roots[i]);
    name_table folds = {0}, shortened = {0};
    for (size_t i = 0; i < arrlenu(c->variables); i++) {
        variable *key = c->variables[i];
        if (key->passing || key->scope == &c->foreign || is_mistaken_constant(c, key)) continue;
        if (key->scope == &c->root)
            check_name(c->found, &folds, &shortened, key);
        else
            check_local(c->found, key);
    }
}
