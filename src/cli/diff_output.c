#include "cli/diff_output.h"

#include "cli/console.h"
#include "formats/json/quote.h"

static void print_changes(const diff_def *compared, const change *list) {
    for (const change *each = list; each != arrend(list); each++) {
        bool is_included = strcmp(each->at.file, (each->is_gone ? compared->before : compared->after).path) != 0;
        print_line(stdout, "%-10s%s  [%sline %u%s%s]", each->verb, each->subject, each->is_gone ? "old " : "",
                   each->at.line, is_included ? " of " : "", is_included ? each->at.file : "");
        for (size_t i = 0; i < arrlenu(each->details); i++) print_line(stdout, "%12s%s", "", each->details[i]);
    }
}

static void print_errors(const char *which, const larch_diagnostic *errors) {
    for (size_t i = 0; i < arrlenu(errors); i++)
        print_line(stdout, "  %s line %u: %s", which, errors[i].line, errors[i].message);
}

void print_difference(const diff_def *compared, const difference *found) {
    bool has_errors = found->old_errors || found->new_errors;
    size_t count = arrlenu(found->changes);
    print_changes(compared, found->changes);
    if (count)
        printf("%zu change%s of behaviour.\n", count, count == 1 ? "" : "s");
    else
        printf(has_errors ? "No change of behaviour in what could be read.\n" : "No change of behaviour.\n");
    if (found->notes) printf("\nWithout effect on behaviour:\n");
    print_changes(compared, found->notes);
    if (found->lacks_files && !compared->own_content_only)
        printf("\nAn included file is missing or has errors, so included files were not compared.\n");
    if (has_errors) printf("\nThese parts have errors, and a change in them may have been missed:\n");
    print_errors("old", found->old_errors);
    print_errors("new", found->new_errors);
}

static void append_changes(char **text, const change *list) {
    for (const change *each = list; each != arrend(list); each++) {
        text_append(text,
                    larch_work_format("%s\n  {\"change\": \"%s\", \"subject\": ", each == list ? "" : ",", each->verb));
        larch_append_quoted(text, each->subject);
        text_append(text, ", \"file\": ");
        larch_append_quoted(text, each->at.file);
        text_append(text, larch_work_format(", \"line\": %u, \"details\": [", each->at.line));
        for (size_t i = 0; i < arrlenu(each->details); i++) {
            if (i) text_append(text, ", ");
            larch_append_quoted(text, each->details[i]);
        }
        text_append(text, "]}");
    }
    if (list) text_append(text, "\n");
}

void print_difference_as_json(const difference *found) {
    char *text = NULL;
    text_append(&text, "{\"changes\": [");
    append_changes(&text, found->changes);
    text_append(&text, "], \"notes\": [");
    append_changes(&text, found->notes);
    bool is_complete = !found->lacks_files && !found->old_errors && !found->new_errors;
    printf("%s], \"complete\": %s}\n", text_finish(&text), is_complete ? "true" : "false");
}
