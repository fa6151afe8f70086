/* Brains and catalogs as the files of an editor. */
#include "check/check.h"
#include "formats/writer.h"
#include "runtime/library.h"

static const char *json_palette(const catalog *offered, findings *found) {
    (void)found;
    return larch_catalog_to_json(offered);
}

typedef struct format_writer {
    void (*brain)(writer *out);
    const char *(*palette)(const catalog *offered, findings *found);
} format_writer;

static const format_writer *find_writer(larch_format format, findings *found) {
    static const format_writer writers[] = {
        [LARCH_FORMAT_LARCH] = {larch_write_json_brain, json_palette},
        [LARCH_FORMAT_GROOT] = {larch_write_groot, larch_groot_palette},
        [LARCH_FORMAT_BEHAVIOR3] = {larch_write_classic, larch_classic_palette},
        [LARCH_FORMAT_B3_WORKSPACE] = {larch_write_workspace, larch_workspace_palette},
    };
    if ((size_t)format < COUNT_OF(writers)) return &writers[format];
    larch_error(found, (position){0}, "bad-call", "the format is %d; expected a larch_format", (int)format);
    return NULL;
}

/* ---- Brains ---- */

typedef struct conversion {
    const larch_library *library;
    const larch_convert_def *def;
    bool saved;
} conversion;

static bool save(const larch_convert_def *def, const output_file *written) {
    larch_text_file *files = WORK_ARRAY(larch_text_file, arrlenu(written));
    for (size_t i = 0; i < arrlenu(written); i++) files[i] = (larch_text_file){written[i].path, written[i].text};
    return def->save(def->context, files, arrlenu(written));
}

static void convert(void *argument, findings *found) {
    conversion *job = argument;
    const larch_convert_def *def = job->def;
    const format_writer *chosen = find_writer(def->format, found);
    if (!def->path || !def->save) {
        larch_error(found, (position){0}, "bad-call", "a conversion needs a `path` and a `save` callback");
        return;
    }
    const brain *model = chosen ? larch_check_brain(job->library, &def->source, found) : NULL;
    if (!model) return;
    writer out = {model, &job->library->catalog, larch_new_reader(job->library, &def->source, found), def->path};
    chosen->brain(&out);
    job->saved = !found->error_count && save(def, out.files);
}

bool larch_convert_file(const larch_library *library, const larch_convert_def *def) {
    conversion job = {library, def};
    larch_run_reporting(library, convert, &job);
    return job.saved;
}

/* ---- Palettes ---- */

typedef struct palette_request {
    const catalog *offered;
    larch_format format;
    larch_write_fn *write;
    void *context;
} palette_request;

static void write_palette(void *argument, findings *found) {
    const palette_request *job = argument;
    const format_writer *chosen = find_writer(job->format, found);
    const char *text = chosen ? chosen->palette(job->offered, found) : NULL;
    if (text && !found->error_count) job->write(job->context, text, strlen(text));
}

bool larch_write_palette(const larch_library *library, larch_format format, larch_write_fn *write, void *context) {
    return larch_run_reporting(library, write_palette, &(palette_request){&library->catalog, format, write, context});
}
