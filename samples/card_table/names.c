#include "names.h"

#include <stddef.h>

#define AS_TEXT(name) #name,
const char *const kind_names[] = {KINDS(AS_TEXT) NULL};
const char *const suit_names[] = {SUITS(AS_TEXT) NULL};
const char *const role_names[] = {ROLES(AS_TEXT) NULL};
const char *const skill_names[] = {SKILLS(AS_TEXT) NULL};
const char *const option_names[] = {OPTIONS(AS_TEXT) NULL};
