/* The monster table: skills, drop groups, and types of monster with their brains. */
#include "files.h"
#include "readers.h"

#include <stdio.h>
#include <string.h>

enum { FASTEST = 60, ABSENT = -1 };

const char *const rank_names[RANK_COUNT + 1] = {"player", "summon", "normal", "elite", "boss", NULL};

stats read_stats(element e) {
    stats s;
    s.level = read_number(e, "level", 1, LARGEST_NUMBER, 1);
    s.hp = read_number(e, "hp", 1, LARGEST_NUMBER, 100);
    s.attack = read_amount(e, "attack", 10);
    s.defense = read_amount(e, "defense", 0);
    s.move_speed = read_number(e, "move_speed", 0, FASTEST, 4);
    return s;
}

static skill read_skill(element e) {
    skill s = {read_row(e)};
    s.name = read_text(e, "name", NULL);
    s.range = read_number(e, "range", 0, FARTHEST, 1);
    s.damage = read_amount(e, "damage", 0);
    s.cooldown = read_amount(e, "cooldown", 0);
    s.cast_time = read_amount(e, "cast_time", 0);
    s.stun_time = read_amount(e, "stun_time", 0);
    return s;
}

static drop_group read_drop_group(element e) {
    drop_group group = {read_row(e)};
    RESERVE_ROWS(group.items, e, "item");
    EACH_CHILD (child, e, "item") {
        item *next = &group.items.rows[group.items.count++];
        next->name = read_text(child, "name", NULL);
        next->probability = read_probability(child, "probability");
    }
    return group;
}

/* ---- Brains ---- */

/* A bare name is one of the stock brains. */
static const char *brain_path(xml_file *file, const char *name) {
    if (strpbrk(name, "./")) return path_beside(file->memory, file->path, name);
    size_t size = strlen(file->source->trees) + strlen(name) + sizeof "/.json";
    char *stock = pool_allocate(file->memory, size, 1);
    (void)snprintf(stock, size, "%s/%s.json", file->source->trees, name);
    return stock;
}

static const brain *read_brain(element e, rules *r) {
    const char *name = read_text(e, "brain", "monster"), *file = brain_path(e.file, name);
    brain *found = r->brains.rows, *end = found + r->brains.count;
    while (found < end && strcmp(found->path, file) != 0) found++;
    if (found == end) {
        larch_load_def def = {.path = file, .resolver = e.file->source->files};
        r->brains.rows[r->brains.count++] = (brain){file, larch_load_from(r->library, &def)};
    }
    if (!found->program) complain(e.file, line_of(e, "brain"), "the brain '%s' cannot be loaded", name);
    return found;
}

/* Fields of the table that are the brain's business. Each sets the first of its keys that the brain has. */
static const struct brain_field {
    const char *name;
    int32_t highest;
    const char *keys[4];
} brain_fields[] = {
    {"sight_range", FARTHEST, {"sight_range", "search_range"}},
    {"attack_range", FARTHEST, {"attack_range"}},
    {"attack_interval", LARGEST_NUMBER, {"attack_interval_msec"}},
    {"leash_range", LARGEST_MAP, {"leash_range", "reset_range", "pursue_range"}},
};

enum { BRAIN_FIELDS = sizeof brain_fields / sizeof *brain_fields };

static void read_brain_field(element e, const struct brain_field *field, const larch_program *program, settings *keys) {
    int32_t number = read_number(e, field->name, 0, field->highest, ABSENT);
    if (number == ABSENT || !program) return;
    for (const char *const *name = field->keys; *name; name++) {
        larch_key key = larch_find_key(program, *name);
        if (!key.id) continue;
        keys->rows[keys->count++] = (larch_setting){key, larch_int_value(number)};
        return;
    }
    complain(e.file, line_of(e, field->name), "the brain '%s' has no use for '%s'", larch_describe(program)->brain,
             field->name);
}

/* ---- Monsters ---- */

static void read_known_skill(element e, const rules *r, monster_type *type) {
    int32_t id = read_row(e).id;
    known_skill known = {FIND_ROW(r->skills, id)};
    known.probability = read_probability(e, "probability");
    known.phase = read_amount(e, "phase", 0);
    bool repeated = false;
    for (size_t i = 0; i < type->skill_count; i++) repeated |= type->skills[i].skill == known.skill;
    if (!id) return;
    if (!known.skill)
        complain(e.file, line_of(e, "id"), "there is no skill with id %d", id);
    else if (repeated)
        complain(e.file, line_of(e, "id"), "the monster already has skill %d", id);
    else if (type->skill_count == MOST_SKILLS)
        complain(e.file, line_of(e, NULL), "a monster may have %d skills at most", MOST_SKILLS);
    else
        type->skills[type->skill_count++] = known;
}

static monster_type read_monster(element e, rules *r) {
    monster_type type = {read_row(e)};
    type.name = read_text(e, "name", NULL);
    type.rank = (rank)(RANK_NORMAL + read_choice(e, "rank", rank_names + RANK_NORMAL));
    type.stats = read_stats(e);
    type.exp = read_amount(e, "exp", 0);
    type.gold = read_amount(e, "gold", 0);
    type.corpse_time = read_amount(e, "corpse_time", 10000);
    type.loot_owner_time = read_amount(e, "loot_owner_time", 120000);

    int32_t group = read_amount(e, "drop_group", 0);
    type.drops = FIND_ROW(r->drop_groups, group);
    if (group && !type.drops) complain(e.file, line_of(e, "drop_group"), "there is no drop group with id %d", group);
    EACH_CHILD (child, e, "skill") read_known_skill(child, r, &type);

    type.brain = read_brain(e, r);
    type.keys = read_keys(e, type.brain->program, BRAIN_FIELDS);
    for (size_t i = 0; i < BRAIN_FIELDS; i++) read_brain_field(e, &brain_fields[i], type.brain->program, &type.keys);
    return type;
}

void read_monster_table(element root, rules *r) {
    RESERVE_ROWS(r->skills, root, "skill");
    EACH_CHILD (e, root, "skill") r->skills.rows[r->skills.count++] = read_skill(e);
    SORT_ROWS(root.file, r->skills);

    RESERVE_ROWS(r->drop_groups, root, "drop_group");
    EACH_CHILD (e, root, "drop_group") r->drop_groups.rows[r->drop_groups.count++] = read_drop_group(e);
    SORT_ROWS(root.file, r->drop_groups);

    RESERVE_ROWS(r->brains, root, "monster");
    RESERVE_ROWS(r->monsters, root, "monster");
    EACH_CHILD (e, root, "monster") r->monsters.rows[r->monsters.count++] = read_monster(e, r);
    SORT_ROWS(root.file, r->monsters);
}
