/* Whose a monster's loot is, and sharing it out. The last blow gives no right to it. */
#include "game.h"

enum { LONGEST_ABSENCE_MS = 60000, CHANCES = 1 << 24 };

static bool are_together(const arena *a, const actor *one, const actor *other) {
    int32_t party = player_def_of(a, one)->party;
    return one == other || (party && party == player_def_of(a, other)->party);
}

static bool is_claimed(const arena *a, const actor *monster) {
    return monster->claim.owner && a->frame < monster->claim.until;
}

static void renew(const arena *a, actor *monster) {
    monster->claim.until = a->frame + frames_in(monster->type->loot_owner_time);
}

static void hand_to(const arena *a, actor *monster, const actor *player) {
    monster->claim.owner = player->id;
    renew(a, monster);
    ANNOUNCE(a, monster, "owner", ACTOR("player", a, player));
}

/* ---- Who took part ---- */

static contributor *find_contributor(claim *c, larch_entity player) {
    for (int32_t i = 0; i < c->count; i++)
        if (c->contributors[i].player == player) return &c->contributors[i];
    return NULL;
}

/* In a full list, the one who did least makes way for one who does more. */
static void contribute(claim *c, larch_entity player, int32_t damage) {
    contributor *entry = find_contributor(c, player), *least = c->contributors;
    for (int32_t i = 1; i < c->count; i++)
        if (c->contributors[i].damage < least->damage) least = &c->contributors[i];
    if (entry)
        entry->damage += damage;
    else if (c->count < MOST_CONTRIBUTORS)
        c->contributors[c->count++] = (contributor){player, damage};
    else if (least->damage < damage)
        *least = (contributor){player, damage};
}

/* A summon's blows count as its master's. */
void credit_damage(arena *a, actor *monster, const actor *attacker, int32_t damage) {
    const actor *player = attacker->rank == RANK_PLAYER ? attacker : find_actor(a, attacker->master);
    if (!monster->claim.first_blow) monster->claim.first_blow = a->frame;
    if (!player) return;
    contribute(&monster->claim, player->id, damage);
    if (!is_claimed(a, monster))
        hand_to(a, monster, player);
    else if (are_together(a, player, find_actor(a, monster->claim.owner)))
        renew(a, monster);
}

void credit_healing(actor *monster, const actor *healer, const actor *patient) {
    if (find_contributor(&monster->claim, patient->id)) contribute(&monster->claim, healer->id, 0);
}

/* ---- Ownership ---- */

void settle_claim(arena *a, actor *corpse) {
    if (is_claimed(a, corpse)) renew(a, corpse);
    for (const contributor *c = corpse->claim.contributors; c < corpse->claim.contributors + corpse->claim.count; c++)
        if (!c->damage) ANNOUNCE(a, corpse, "assist", ACTOR("player", a, find_actor(a, c->player)));
}

void review_claim(arena *a, actor *monster) {
    const claim *c = &monster->claim;
    const actor *owner = find_actor(a, c->owner);
    if (owner->presence == HERE || a->frame - owner->role.left_at < frames_in(LONGEST_ABSENCE_MS)) return;
    if (c->taken || monster->presence != HERE || !is_claimed(a, monster)) return;
    const contributor *top = NULL;
    for (const contributor *next = c->contributors; next < c->contributors + c->count; next++)
        if (next->damage > (top ? top->damage : 0) && is_active(find_actor(a, next->player))) top = next;
    if (top) hand_to(a, monster, find_actor(a, top->player));
}

bool may_loot(const arena *a, const actor *player, const actor *corpse) {
    if (!corpse || !is_wild(corpse) || corpse->presence != HERE || corpse->hp || corpse->claim.taken) return false;
    return !is_claimed(a, corpse) || are_together(a, player, find_actor(a, corpse->claim.owner));
}

/* ---- Sharing ---- */

/* What does not divide goes to the first few, so nothing is lost or made up. */
static int64_t share_of(int32_t whole, size_t index, size_t count) {
    return whole / (int64_t)count + ((int64_t)index < whole % (int64_t)count);
}

void take_loot(arena *a, const actor *player, actor *corpse) {
    LIST_OF(const actor *) sharers = {0};
    APPEND(sharers, player);
    EACH_PLAYER (other, a)
        if (other != player && other->presence == HERE && are_together(a, player, other)) APPEND(sharers, other);

    const monster_type *type = corpse->type;
    corpse->claim.taken = true;
    a->counters.gold += type->gold;
    for (size_t i = 0; i < sharers.count; i++)
        ANNOUNCE(a, corpse, "loot", ACTOR("player", a, sharers.items[i]),
                 NUMBER("gold", share_of(type->gold, i, sharers.count)),
                 NUMBER("exp", share_of(type->exp, i, sharers.count)));
    for (size_t i = 0; type->drops && i < type->drops->items.count; i++) {
        const item *dropped = &type->drops->items.rows[i];
        if ((float)random_below(a, CHANCES) >= dropped->probability * CHANCES) continue;
        const actor *winner = sharers.items[random_below(a, (uint32_t)sharers.count)];
        a->counters.items++;
        ANNOUNCE(a, corpse, "loot", ACTOR("player", a, winner), TEXT("item", dropped->name));
    }
    free(sharers.items);
}
