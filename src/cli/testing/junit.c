#include "cli/testing/junit.h"

#include "cli/console.h"
#include "formats/groot/xml_text.h"

#include <inttypes.h>

/* Besides control characters, XML has no way to hold U+FFFE and U+FFFF. They become U+FFFD. */
static const char *fit_for_xml(const char *text) {
    char *fit = make_printable(text, true);
    for (char *at = strstr(fit, "\xEF\xBF"); at; at = strstr(at + 1, "\xEF\xBF"))
        if (at[2] == '\xBE' || at[2] == '\xBF') at[2] = '\xBD';
    return fit;
}

static void put_seconds(xml_text *out, uint64_t ms) {
    larch_put_attribute(out, "time", larch_work_format("%" PRIu64 ".%03" PRIu64, ms / 1000, ms % 1000));
}

static void put_totals(xml_text *out, const test_result *results) {
    size_t counts[VERDICT_COUNT] = {0};
    uint64_t milliseconds = 0;
    for (size_t i = 0; i < arrlenu(results); i++) {
        counts[results[i].verdict]++;
        milliseconds += results[i].milliseconds;
    }
    larch_put_attribute(out, "name", "larch");
    larch_put_attribute(out, "tests", larch_work_format("%zu", arrlenu(results)));
    larch_put_attribute(out, "failures", larch_work_format("%zu", counts[VERDICT_FAILED]));
    larch_put_attribute(out, "errors", larch_work_format("%zu", counts[VERDICT_ERROR]));
    put_seconds(out, milliseconds);
}

static void put_text(xml_text *out, const char *element, const char *text, bool with_message) {
    if (!*text && !with_message) return;
    larch_open_element(out, element);
    if (with_message) larch_put_attribute(out, "message", fit_for_xml(larch_work_text(text, strcspn(text, "\n"))));
    larch_close_with_text(out, fit_for_xml(text));
}

static void put_case(xml_text *out, const test_result *result) {
    bool failed = result->verdict == VERDICT_FAILED, broken = result->verdict == VERDICT_ERROR;
    larch_open_element(out, "testcase");
    larch_put_attribute(out, "classname", "larch");
    larch_put_attribute(out, "name", fit_for_xml(result->name));
    put_seconds(out, result->milliseconds);
    put_text(out, failed ? "failure" : "system-out", result->report, failed);
    put_text(out, broken ? "error" : "system-err", result->messages, broken);
    larch_close_element(out);
}

const char *results_to_junit(const test_result *results) {
    xml_text out = {0};
    larch_declare_xml(&out);
    larch_open_element(&out, "testsuites");
    put_totals(&out, results);
    larch_open_element(&out, "testsuite");
    put_totals(&out, results);
    for (size_t i = 0; i < arrlenu(results); i++) put_case(&out, &results[i]);
    larch_close_element(&out);
    larch_close_element(&out);
    return larch_finish_xml(&out);
}
