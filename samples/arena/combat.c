/* Blows, skills, healing and death. */
#include "game.h"

enum { HEALING_NOTICED_WITHIN = 32 };

static void die(arena *a, actor *victim, const actor *killer) {
    victim->died_at = a->frame;
    victim->order = 0;
    victim->casting = 0;
    victim->target = 0;
    ANNOUNCE(a, victim, "death", ACTOR("killer", a, killer));
    if (victim->rank == RANK_PLAYER)
        a->counters.player_deaths++;
    else
        larch_wake(a->world, victim->unit);
    if (!is_wild(victim)) return;
    a->counters.kills++;
    if (victim->claim.first_blow) a->counters.frames_to_kill += a->frame - victim->claim.first_blow;
    settle_claim(a, victim);
}

static void hurt(arena *a, const actor *attacker, actor *victim, int32_t power, int32_t extra_threat) {
    int32_t damage = power - stats_of(a, victim)->defense;
    damage = damage < 0 ? 0 : damage < victim->hp ? damage : victim->hp;
    victim->hp -= damage;
    ANNOUNCE(a, attacker, "hit", ACTOR("target", a, victim), NUMBER("damage", damage));
    if (is_wild(victim) && damage) credit_damage(a, victim, attacker, damage);
    if (victim->hp == 0)
        die(a, victim, attacker);
    else if (victim->rank != RANK_PLAYER)
        APPEND(a->news, (news){PROVOKED, victim->id, attacker->id, .amount = (int64_t)damage + extra_threat});
}

void strike(arena *a, actor *attacker, actor *victim, int32_t extra_threat) {
    attacker->target = victim->id;
    attacker->facing = victim->at;
    hurt(a, attacker, victim, stats_of(a, attacker)->attack, extra_threat);
}

/* ---- Skills ---- */

void start_casting(arena *a, actor *caster, int32_t skill_id, actor *target) {
    for (size_t i = 0; i < caster->type->skill_count; i++) {
        const skill *used = caster->type->skills[i].skill;
        if (used->row.id != skill_id) continue;
        caster->casting = skill_id;
        caster->target = target->id;
        caster->facing = target->at;
        caster->cast_lands_at = a->frame + frames_in(used->cast_time);
        caster->skill_ready_at[i] = a->frame + frames_in(used->cooldown);
        a->counters.skills++;
        ANNOUNCE(a, caster, "skill", TEXT("skill", used->name), NUMBER("skill_id", skill_id),
                 ACTOR("target", a, target));
    }
}

/* A stun breaks the cast, and a target that has got out of range is missed. */
void cast_on(arena *a, actor *caster) {
    bool broken = a->frame < caster->stunned_until;
    if (!broken && a->frame < caster->cast_lands_at) return;
    const skill *used = FIND_ROW(a->rules->skills, caster->casting);
    actor *target = find_actor(a, caster->target);
    caster->casting = 0;
    if (broken || !used || !is_active(target) || cells_between(caster->at, target->at) > used->range) return;
    frame_number stun_ends = a->frame + frames_in(used->stun_time);
    if (stun_ends > target->stunned_until) target->stunned_until = stun_ends;
    hurt(a, caster, target, used->damage, 0);
}

/* ---- Healing ---- */

int32_t restore_health(actor *who, int64_t amount) {
    int32_t lacking = who->full_hp - who->hp, restored = amount < lacking ? (int32_t)amount : lacking;
    who->hp += restored;
    return restored;
}

typedef struct healing {
    arena *arena;
    const actor *healer, *patient;
    int32_t amount;
} healing;

static void show_healing(void *context, larch_entity id) {
    const healing *h = context;
    actor *witness = find_actor(h->arena, id);
    if (!is_wild(witness) || !is_active(witness)) return;
    credit_healing(witness, h->healer, h->patient);
    APPEND(h->arena->news, (news){HEALING_SEEN, id, h->healer->id, h->patient->id, h->amount});
}

static int compare_hearers(const void *first, const void *second) {
    const news *a = first, *b = second;
    return (a->to > b->to) - (a->to < b->to);
}

void heal_player(arena *a, actor *healer, actor *patient, int32_t amount) {
    healing h = {a, healer, patient, is_active(patient) ? restore_health(patient, amount) : 0};
    if (!h.amount) return;
    ANNOUNCE(a, healer, "heal", ACTOR("target", a, patient), NUMBER("amount", h.amount));
    size_t first = a->news.count;
    grid_search(&a->grid, patient->at, HEALING_NOTICED_WITHIN, show_healing, &h);
    if (a->news.count > first) qsort(a->news.items + first, a->news.count - first, sizeof(news), compare_hearers);
}
