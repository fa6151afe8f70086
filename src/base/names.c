#include "base/names.h"

#include "base/hash.h"
#include "base/memory.h"

static uint32_t *find_bucket(const name_table *table, const char *name, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        uint32_t *bucket = &table->buckets[at & (table->bucket_count - 1)];
        if (!*bucket) return bucket;
        const name_entry *entry = &table->entries[*bucket - 1];
        if (entry->hash == hash && strcmp(entry->name, name) == 0) return bucket;
    }
}

static void index_entries(name_table *table) {
    memset(table->buckets, 0, table->bucket_count * sizeof *table->buckets);
    for (uint32_t i = 0; i < table->count; i++)
        *find_bucket(table, table->entries[i].name, table->entries[i].hash) = i + 1;
}

void *larch_names_get(const name_table *table, const char *name) {
    uint32_t found = table->count ? *find_bucket(table, name, (uint32_t)hash_text(name)) : 0;
    return found ? table->entries[found - 1].value : NULL;
}

static bool make_room(name_table *table, const larch_allocator *allocator) {
    if (!larch_reserve(allocator, &table->entries, &table->capacity, table->count + 1, sizeof *table->entries))
        return false;
    if (table->count < table->bucket_count / 2) return true;
    uint32_t grown = table->bucket_count ? table->bucket_count * 2 : 8;
    uint32_t *buckets = larch_allocate(allocator, grown * sizeof *buckets);
    if (!buckets) return false;
    larch_release(allocator, table->buckets, table->bucket_count * sizeof *buckets);
    table->buckets = buckets;
    table->bucket_count = grown;
    index_entries(table);
    return true;
}

bool larch_names_put(name_table *table, const larch_allocator *allocator, const char *name, void *value) {
    if (!make_room(table, allocator)) return false;
    uint32_t hash = (uint32_t)hash_text(name);
    uint32_t *bucket = find_bucket(table, name, hash);
    if (!*bucket) *bucket = ++table->count;
    table->entries[*bucket - 1] = (name_entry){name, value, hash};
    return true;
}

void larch_names_truncate(name_table *table, uint32_t count) {
    if (count >= table->count) return;
    table->count = count;
    index_entries(table);
}

void larch_names_free(name_table *table, const larch_allocator *allocator) {
    larch_release(allocator, table->entries, table->capacity * sizeof *table->entries);
    larch_release(allocator, table->buckets, table->bucket_count * sizeof *table->buckets);
    *table = (name_table){0};
}
