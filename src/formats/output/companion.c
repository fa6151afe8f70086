#include "formats/output/companion.h"

#include "formats/fetch.h"
#include "formats/json/brain_writer.h"
#include "formats/json/json.h"
#include "formats/output/losses.h"
#include "formats/paths.h"

#define COMPANION_SUFFIX ".brain.json"

/* What the library's catalog declares too needs no keeping, unless it is a key that gets a default here. */
static bool declares_own(const writer *out, catalog_section section) {
    const name_table *table = &out->brain->palette.sections[section];
    for (uint32_t i = 0; i < table->count; i++) {
        const catalog_entry *entry = table->entries[i].value;
        if (!catalog_find(out->offered, section, table->entries[i].name)) return true;
        if (section == CATALOG_KEYS && entry->as.key.default_value) return true;
    }
    return false;
}

/* Such as "keys, defaults or timing". Null if the brain has nothing but trees and nodes. */
static const char *describe_rest(const writer *out) {
    static const char *const nouns[CATALOG_SECTION_COUNT] = {
        [CATALOG_ENUMS] = "enums",         [CATALOG_RECORDS] = "records", [CATALOG_KEYS] = "keys",
        [CATALOG_FUNCTIONS] = "functions", [CATALOG_EVENTS] = "events",   [CATALOG_QUESTIONS] = "questions"};
    const brain *model = out->brain;
    const char **parts = NULL;
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++)
        if (nouns[section] && declares_own(out, (catalog_section)section)) arrput(parts, nouns[section]);
    if (arrlen(model->defaults)) arrput(parts, "defaults");
    if (model->every_frames || model->every_ms || model->start_after_ms) arrput(parts, "timing");
    if (model->name) arrput(parts, "name");
    const char *text = parts ? parts[0] : NULL;
    for (size_t i = 1; i < arrlenu(parts); i++)
        text = larch_work_format("%s%s%s", text, i + 1 < arrlenu(parts) ? ", " : " or ", parts[i]);
    return text;
}

/* An included file's handlers count only if the main tree is in that file too. */
listed_tree *larch_list_trees_for_one_file(const writer *out) {
    return larch_list_trees(out, describe_rest(out) != NULL);
}

/* Nobody named this path, so a file there is replaced only if it is an earlier companion of the same file. */
static bool may_write(const writer *out, const char *path) {
    if (!larch_file_exists(out->around, path)) return true;
    reader quiet = *out->around;
    quiet.found = WORK_NEW(findings);
    const source *file = larch_open_source(&quiet, path, (larch_bytes){0}, (position){0});
    const json *root = file ? larch_parse_json(quiet.found, file) : NULL;
    for (const char *const *own = (const char *const[]){"tree", "trees", "on", "answers", "nodes", NULL}; *own; own++)
        if (larch_json_member(root, *own)) return false;
    const json *included = json_first(larch_json_member(root, "include"));
    return json_is(included, JSON_STRING) && !included->next && strcmp(included->text, larch_file_name(out->path)) == 0;
}

static const char *choose_path(const writer *out) {
    const char *usual =
        larch_work_format("%s%s" COMPANION_SUFFIX, larch_folder_of(out->path), larch_file_stem(out->path));
    if (may_write(out, usual)) return usual;
    const char *longer = larch_work_format("%s" COMPANION_SUFFIX, out->path);
    if (!may_write(out, longer))
        larch_refuse_loss(
            out, (position){longer},
            "another file is where the brain that includes '%s' would go; move it, or write to another name",
            out->path);
    return longer;
}

void larch_add_with_companion(writer *out, const char *text, const listed_tree *trees) {
    arrput(out->files, ((output_file){out->path, text}));
    const char *rest = describe_rest(out);
    if (!rest || out->around->found->error_count) return;
    const char *path = choose_path(out);
    if (out->around->found->error_count) return;
    const char *companion = larch_including_brain(out, larch_file_name(out->path), larch_listed_main(out, trees));
    arrput(out->files, ((output_file){path, companion}));
    larch_lose(out, out->brain->main_at,
               "the format cannot hold the brain's %s; let the game load '%s', which includes '%s' and adds the rest",
               rest, path, larch_file_name(out->path));
}
