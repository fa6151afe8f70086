#include "box.h"

#include "catalog.h"

#include "common/table.h"

#include <stdio.h>

#define FOLDER "card_table"

/* Suits and ranks go round as the rows are dealt out, so every kind comes in a mix of both. */
static void read_deck(box *b, table *file) {
    const cJSON *row;
    cJSON_ArrayForEach (row, table_array(file, file->root, "deck", 1, MAX_CARDS)) {
        card_kind kind = (card_kind)(STRIKE + table_choice(file, row, "kind", kind_names + STRIKE));
        int copies = table_int(file, row, "copies", 1, MAX_CARDS);
        if (kind == MEND || kind == RIDDLE) table_problem(file, row, "only a skill makes a %s", kind_names[kind]);
        if (b->deck.count + copies > MAX_CARDS) {
            table_problem(file, row, "a deck holds at most %d cards", MAX_CARDS);
            return;
        }
        for (int i = 0; i < copies; i++) {
            int place = b->deck.count;
            put_card(&b->deck, (card){kind, ANCHORS + place % (SUIT_COUNT - ANCHORS), 1 + place % HIGHEST_RANK});
        }
    }
}

static bool is_below(unsigned value, unsigned count) {
    return value < count;
}

/* A key's default is read from a unit, so this spawns one in a world of its own. */
static bool read_sheet(character *who) {
    larch_world *world = larch_world_create(NULL);
    if (!world) return false;
    larch_unit unit = larch_spawn(world, &(larch_unit_def){.program = who->brain, .on_demand = true});
    who->max_life = larch_get_int(world, unit, larch_key_named("max_life"));
    who->taunt = larch_get_int(world, unit, larch_key_named("taunt"));
    who->liked_suit = (card_suit)larch_get_enum(world, unit, larch_key_named("liked_suit"));
    who->liked_kind = (card_kind)larch_get_enum(world, unit, larch_key_named("liked_kind"));
    bool sound = who->max_life > 0 && larch_world_fault_count(world) == 0;

    larch_list skills = larch_get(world, unit, larch_key_named("skills")).as.list;
    for (uint32_t i = 0; sound && i < skills.count; i++) {
        skill owned = ((const skill *)skills.items)[i];
        sound = is_below(owned, SKILL_COUNT);
        if (sound) who->has[owned] = true;
    }
    larch_list conversions = larch_get(world, unit, larch_key_named("conversions")).as.list;
    for (uint32_t i = 0; sound && i < conversions.count; i++) {
        conversion rule = ((const conversion *)conversions.items)[i];
        sound = rule.as != ANY_KIND && is_below(rule.as, KIND_COUNT);
        who->conversions[who->conversion_count++] = rule;
    }
    larch_world_destroy(world);
    return sound;
}

static void read_cast(box *b, table *file, const char *trees) {
    const cJSON *row;
    cJSON_ArrayForEach (row, table_array(file, file->root, "cast", SEAT_COUNT, MAX_CHARACTERS)) {
        character *who = &b->cast[b->cast_count++];
        table_copy_text(file, row, NULL, who->name, sizeof who->name);
        char path[64];
        (void)snprintf(path, sizeof path, "characters/%s.json", who->name);
        who->brain = larch_load(b->library, tree_file(trees, FOLDER, path).text);
        if (!who->brain)
            table_problem(file, row, "%s did not load", path);
        else if (!read_sheet(who))
            table_problem(file, row, "%s needs a max_life above 0, known skills, and an `as` in each conversion", path);
    }
}

bool open_box(box *b, const char *trees, larch_report_fn *report, void *context) {
    *b = (box){.report = report, .context = context};
    b->library = larch_library_create(&(larch_library_def){.report = report, .context = context});
    if (!b->library || !define_card_table(b->library)) return false;

    table file = table_open(tree_file(trees, FOLDER, "box.json").text, report, context);
    read_deck(b, &file);
    read_cast(b, &file, trees);
    if (!table_close(&file)) return false;
    b->random_brain = larch_load(b->library, tree_file(trees, FOLDER, "random.json").text);
    return b->random_brain != NULL;
}

void close_box(box *b) {
    larch_library_destroy(b->library);
}
