#include "libsmoke/worlds/batch/page.h"

#include "common/io/input.h"
#include "common/memory.h"
#include "common/strings.h"
#include "common/text/write.h"
#include "libsmoke/io/base64.h"
#include "libsmoke/scene/scene.h"
#include "libsmoke/worlds/batch/layout.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const unsigned char frame_html[] = {
#include "libsmoke/worlds/batch/page.html.inc"
    0};
static const char runs_mark[] = "@RUNS@";

/* A browser is slow to open more. */
enum { MOST_PREVIEW_BYTES = 64 << 20 };

static void put_attribute(output *to, const char *name, const char *text) {
    output_format(to, " data-%s=\"", name);
    output_html(to, text);
    output_text(to, "\"");
}

/* ---- The runs ---- */

typedef struct preview_plan {
    size_t room;      /* for more previews; the page gets the rest from their folders */
    bool is_in_batch; /* and so moves with it */
} preview_plan;

static airbend_status put_link(output *to, const char *path, const char *name,
                               const preview_plan *plan, airbend_error *error) {
    char *link = plan->is_in_batch ? format_text("./%s/" RUN_PREVIEW, name) : realpath(path, NULL);
    if (!link)
        return errno == ENOMEM ? fail_memory(error) : fail_system(error, path, "read", errno);
    put_attribute(to, "link", link);
    free(link);
    return AIRBEND_OK;
}

/* The page can do without one that is missing. */
static airbend_status put_preview(output *to, const char *folder, const char *name,
                                  preview_plan *plan, airbend_error *error) {
    path_text path;
    input *file;
    char *bytes;
    size_t size;
    if (!file_exists(path_in(path, folder, name, "/" RUN_PREVIEW)))
        return AIRBEND_OK;
    if (plan->room == 0)
        return put_link(to, path, name, plan, error);
    TRY(input_open(path, &file, error));
    airbend_status status = input_read_all(file, &bytes, &size, error);
    input_close(file);
    TRY(status);
    output_text(to, " data-preview=\"");
    output_base64(to, bytes, size);
    output_text(to, "\"");
    free(bytes);
    plan->room -= MIN(size, plan->room);
    return AIRBEND_OK;
}

/* The summary is saved afresh, so that the page reads only today's format. */
static airbend_status put_run(output *to, const smoke_catalog *catalog, size_t index,
                              preview_plan *previews, airbend_error *error) {
    const char *name = smoke_catalog_name(catalog, index);
    void *summary;
    size_t size;
    TRY(smoke_summary_save_memory(smoke_catalog_summary(catalog, index), &summary, &size, error));
    output_text(to, "<span data-is=\"run\"");
    put_attribute(to, "name", name);
    output_text(to, " data-summary=\"");
    output_base64(to, summary, size);
    free(summary);
    output_text(to, "\"");
    TRY(put_preview(to, catalog->folder, name, previews, error));
    output_text(to, "></span>\n");
    return AIRBEND_OK;
}

static airbend_status put_failure(output *to, const char *folder, const char *name,
                                  airbend_error *error) {
    path_text path;
    folder_listing lines;
    airbend_status status =
        file_read_lines(path_in(path, folder, name, RUN_LOG_SUFFIX), &lines, error);
    bool has_reason = lines.count > 0 && text_starts_with(lines.names[0], RUN_LOG_MARK);
    output_text(to, "<span data-is=\"failure\"");
    put_attribute(to, "name", name);
    put_attribute(to, "reason", has_reason ? lines.names[0] + strlen(RUN_LOG_MARK) : "");
    output_text(to, "></span>\n");
    folder_listing_free(&lines);
    return status;
}

static void put_keys(output *to, const smoke_catalog *catalog) {
    for (size_t i = 0; i < catalog->note_count; i++) {
        key_path path;
        if (key_path_parse(catalog->notes[i], &path, NULL) != AIRBEND_OK)
            continue;
        output_text(to, "<span data-is=\"key\"");
        put_attribute(to, "name", catalog->notes[i]);
        put_attribute(to, "help", path.key->help);
        output_text(to, "></span>\n");
    }
}

/* ---- The search that chose them ---- */

static void put_range(output *to, const char *before, float low, float high) {
    output_text(to, before);
    if (isfinite(low))
        output_float(to, low);
    output_text(to, ":");
    if (isfinite(high))
        output_float(to, high);
}

/* Leaves the element open. */
static void put_region(output *to, const char *role, const smoke_region *region) {
    output_format(to, "<span data-is=\"%s\" data-percent=\"%.6g\"", role, 100.0 * region->share);
    put_range(to, " data-box=\"", region->low.x, region->high.x);
    put_range(to, ",", region->low.y, region->high.y);
    put_range(to, ",", region->low.z, region->high.z);
    put_range(to, "@", (float)region->from, (float)region->to);
    output_text(to, "\"");
}

static void put_search(output *to, const query_terms *search) {
    static const char *const metrics[] = {"mass", "height", "swirl", "arrival"};
    for (size_t i = 0; i < search->count; i++) {
        const query_condition *each = &search->conditions[i];
        put_region(to, each->must_reach ? "reach" : "avoid", &each->region);
        output_text(to, "></span>\n");
    }
    if (!search->is_ranked)
        return;
    put_region(to, "rank", &search->ranked_region);
    output_format(to, " data-metric=\"%s\"%s></span>\n", metrics[search->metric],
                  search->is_reversed ? " data-reversed" : "");
}

/* ---- The whole ---- */

airbend_status page_put(output *to, const smoke_catalog *catalog, size_t count, const char *folder,
                        airbend_error *error) {
    if (catalog->search.count > 0 && !catalog->search.conditions)
        return fail_memory(error);
    const char *html = (const char *)frame_html, *mark = strstr(html, runs_mark);
    output_bytes(to, html, (size_t)(mark - html));
    output_format(to, "<div id=\"data\" hidden data-total=\"%zu\"", catalog->runs.count);
    put_attribute(to, "folder", folder);
    output_text(to, ">\n");
    put_search(to, &catalog->search);
    put_keys(to, catalog);
    for (size_t i = 0; i < catalog->failed.count; i++)
        TRY(put_failure(to, catalog->folder, catalog->failed.names[i], error));
    preview_plan previews = {MOST_PREVIEW_BYTES, !*folder};
    for (size_t i = 0; i < count; i++)
        TRY(put_run(to, catalog, i, &previews, error));
    output_text(to, "</div>");
    output_text(to, mark + strlen(runs_mark));
    return AIRBEND_OK;
}
