/* Which format a file is in. Groot 1 named none, but hand-written files of format 4 often name none either. */
#include "formats/groot/groot.h"
#include "formats/json/shape.h"

/* From the least to the most telling. A game may have its own Sleep or Script in format 3, so the names of new nodes
 * yield to old ones. A guard or a new port cannot load there at all. */
typedef enum sign { NO_SIGN, SUGGESTS_4, SHOWS_3, SHOWS_4 } sign;

static const char *const old_types[] = {"Root",
                                        "SubTreePlus",
                                        "SequenceStar",
                                        "RetryUntilSuccesful",
                                        "BlackboardCheckInt",
                                        "BlackboardCheckDouble",
                                        "BlackboardCheckString",
                                        "BlackboardCheckBool",
                                        NULL};
static const char *const new_types[] = {"SequenceWithMemory",
                                        "AsyncSequence",
                                        "AsyncFallback",
                                        "ParallelAll",
                                        "TryCatch",
                                        "RunOnce",
                                        "Precondition",
                                        "Script",
                                        "ScriptCondition",
                                        "Sleep",
                                        "UnsetBlackboard",
                                        "LoopInt",
                                        "LoopBool",
                                        "LoopDouble",
                                        "LoopString",
                                        "WasEntryUpdated",
                                        "SkipUnlessUpdated",
                                        "WaitValueUpdate",
                                        NULL};
static const char *const old_counts[] = {"threshold", "success_threshold", "failure_threshold", NULL};
static const char *const new_counts[] = {"success_count", "failure_count", NULL};

static sign stronger(sign a, sign b) {
    return a > b ? a : b;
}

static sign sign_of_attribute(const char *type, const attribute *given) {
    if (larch_is_groot_hook(given->name) || strcmp(given->name, "_autoremap") == 0) return SHOWS_4;
    if (larch_is_call_switch(given->name)) return SHOWS_3;
    if (strcmp(type, "SubTree") == 0) return *given->value == '{' ? SUGGESTS_4 : NO_SIGN;
    if (strcmp(type, "Parallel") != 0) return NO_SIGN;
    if (larch_word_index(new_counts, given->name) >= 0) return SHOWS_4;
    return larch_word_index(old_counts, given->name) >= 0 ? SHOWS_3 : NO_SIGN;
}

static sign sign_of_branch(const xml_element *element) {
    larch_node_kind kind;
    const char *id = xml_value(element, "ID");
    const char *type = id && larch_is_groot_kind(element->name, &kind) ? id : element->name;
    sign most = larch_word_index(old_types, type) >= 0            ? SHOWS_3
                : larch_word_index(new_types, element->name) >= 0 ? SUGGESTS_4
                                                                  : NO_SIGN;
    for (size_t i = 0; i < element->attribute_count; i++)
        most = stronger(most, sign_of_attribute(type, &element->attributes[i]));
    for (const xml_element *child = element->first_child; child; child = child->next)
        most = stronger(most, sign_of_branch(child));
    return most;
}

static sign sign_of_file(const xml_element *root) {
    sign most = xml_attribute(root, "project_name") ? SHOWS_4 : NO_SIGN;
    for (const xml_element *child = root->first_child; child; child = child->next)
        if (xml_is(child, "BehaviorTree")) most = stronger(most, sign_of_branch(child));
    return most;
}

void larch_decide_groot_format(groot_file *file, const xml_element *root, const char *inherited) {
    findings *found = file->load->found;
    const attribute *named = xml_attribute(root, "BTCPP_format");
    if (named) {
        file->has_old_names = file->is_format_3 = strcmp(named->value, "3") == 0;
        if (!file->is_format_3 && strcmp(named->value, "4") != 0)
            larch_warn(found, named->value_at, "format-version",
                       "the format '%s' is read as format 4; expected BTCPP_format=\"4\"", larch_excerpt(named->value));
        return;
    }
    sign seen = sign_of_file(root);
    bool follows_4 = inherited && strcmp(inherited, "4") == 0;
    file->has_old_names = true;
    file->is_format_3 = seen == SHOWS_3 || (seen == NO_SIGN && !follows_4);
    if (!file->is_format_3)
        larch_warn(found, root->at, "format-version",
                   "<root> names no format, and is read as format 4; expected BTCPP_format=\"4\"");
    else if (seen == NO_SIGN && !inherited)
        larch_warn(
            found, root->at, "format-version",
            "<root> names no format, and is read as format 3 (Groot 1); for Groot2, expected BTCPP_format=\"4\"");
}
