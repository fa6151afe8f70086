#include "cli/file_kind.h"

#include "cli/project.h"
#include "formats/groot/xml.h"
#include "formats/json/json.h"

static bool has_any_member(const json *object, const char *const *names) {
    for (; *names; names++)
        if (larch_json_member(object, *names)) return true;
    return false;
}

static file_kind recognise_json(const json *root) {
    static const char *const of_scenarios[] = {"brain", "stubs", "can_start", "outputs", "values", NULL};
    static const char *const of_trees[] = {"tree", "trees", "root", "include", "extends", "on", "answers", NULL};
    static const char *const of_catalogs[] = {"larch", "nodes", "keys", "enums", "records", "functions", NULL};
    if (!root) return FILE_BROKEN;
    if (larch_json_member(root, "ticks")) return FILE_SCENARIO;
    if (has_any_member(root, of_trees) || larch_is_classic(root) || larch_is_workspace(root)) return FILE_OF_TREES;
    if (has_any_member(root, of_scenarios)) return FILE_SCENARIO;
    return has_any_member(root, of_catalogs) ? FILE_OF_TREES : FILE_FOREIGN;
}

static bool note_top_element(void *context, const xml_element *element, size_t depth) {
    (void)depth;
    if (!xml_is(element, "root") && !xml_is(element, "BehaviorTree")) *(file_kind *)context = FILE_FOREIGN;
    return false;
}

file_kind recognise_source(const source *file) {
    findings unheard = {0};
    if (file->text[strspn(file->text, " \t\n")] != '<') return recognise_json(larch_parse_json(&unheard, file));
    file_kind kind = FILE_OF_TREES;
    larch_parse_xml(&unheard, file, larch_work_arena(), note_top_element, &kind);
    return kind;
}

file_kind recognise_file(const char *path) {
    const source *file = open_file(&(findings){0}, path);
    return file ? recognise_source(file) : FILE_BROKEN;
}
