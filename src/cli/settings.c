#include "cli/settings.h"

#include "cli/codes.h"
#include "cli/project.h"
#include "formats/json/shape.h"
#include "model/spelling.h"

/* In the order of `budget`. */
static const char *const budget_names[] = {"nodes", "bytes_per_unit", "operations", "wide", NULL};

static void refuse_code(findings *found, const code_entry *codes, const json *member) {
    speller guess = larch_speller(found, member->name);
    for (; codes->code; codes++) larch_offer_name(&guess, codes->code);
    larch_error(found, json_name_at(member), "unknown-member", "'%s' is not one of the codes of `larch explain`%s",
                larch_excerpt(member->name), larch_suggest(&guess));
}

static void read_severities(findings *found, const json *object, settings *rules) {
    enum { AS_ERROR, AS_WARNING, AS_OFF };
    static const char *const levels[] = {"error", "warning", "off", NULL};
    const code_entry *codes = object ? list_codes() : NULL;
    for (const json *member = json_first(object); member; member = member->next) {
        const code_entry *entry = find_code(codes, member->name);
        uint32_t errors = found->error_count;
        int level = larch_json_choice(found, member, levels);
        if (!entry) refuse_code(found, codes, member);
        if (!entry || found->error_count != errors) continue;
        if (level != AS_ERROR && entry->severity != LARCH_WARNING)
            larch_error(found, json_at(member), "bad-value",
                        "'%s' can stop a load or a tick, so it cannot be lowered; expected \"error\"", entry->code);
        else if (level != AS_WARNING)
            work_put(level == AS_OFF ? &rules->silenced : &rules->raised, entry->code, (void *)entry);
    }
}

static void read_budgets(findings *found, const json *object, settings *rules) {
    larch_json_check_members(found, object, "\"budgets\"", budget_names);
    for (int i = 0; i < BUDGET_COUNT; i++)
        larch_json_whole(found, larch_json_member(object, budget_names[i]), 1, UINT32_MAX, &rules->budgets[i]);
    rules->must_go_wide = larch_json_get_flag(found, object, "wide");
    rules->has_budgets = object != NULL;
}

settings read_settings(findings *found, const char *path, bool required) {
    static const char *const members[] = {"severity", "budgets", NULL};
    settings rules = {0};
    /* What is wrong with a catalog as a file has been said when it was loaded. */
    findings *of_file = required ? found : WORK_NEW(findings);
    const source *file = open_file(of_file, path);
    const json *root = file ? larch_parse_json(of_file, file) : NULL;
    if (root && !larch_json_member(root, "check"))
        larch_error(of_file, json_at(root), "missing-member", "this file has no settings; expected a member \"check\"");
    const json *check = json_get(found, root, "check", JSON_OBJECT, "an object with \"severity\" or \"budgets\"");
    larch_json_check_members(found, check, "\"check\"", members);
    read_severities(found, json_get(found, check, "severity", JSON_OBJECT, "an object with a member for each code"),
                    &rules);
    read_budgets(found, json_get(found, check, "budgets", JSON_OBJECT, "an object of limits"), &rules);
    return rules;
}

bool apply_severity(const settings *rules, larch_diagnostic *diagnostic) {
    if (diagnostic->severity != LARCH_WARNING) return true;
    if (larch_names_get(&rules->raised, diagnostic->code)) diagnostic->severity = LARCH_ERROR;
    return !larch_names_get(&rules->silenced, diagnostic->code);
}

void enforce_budgets(const settings *rules, const larch_tree_stats *stats, findings *found) {
    static const char *const units[BUDGET_COUNT] = {"nodes", "bytes a unit", "operations a tick"};
    const uint32_t figures[BUDGET_COUNT] = {stats->nodes, stats->bytes_per_unit, stats->operations};
    position at = {stats->file, stats->line, stats->column};
    for (int i = 0; i < BUDGET_COUNT; i++)
        if (rules->budgets[i] && figures[i] > rules->budgets[i])
            larch_error(found, at, "over-budget", "'%s' takes %u %s; the project's budget \"%s\" is %u",
                        larch_excerpt(stats->tree), figures[i], units[i], budget_names[i], (uint32_t)rules->budgets[i]);
    if (rules->must_go_wide && stats->ordered_by)
        larch_error(found, at, "over-budget", "'%s' is ordered because of %s; the project's budgets ask for \"wide\"",
                    larch_excerpt(stats->tree), stats->ordered_by);
}
