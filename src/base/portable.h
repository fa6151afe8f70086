/* Compiler extensions, each with a plain C fallback. */
#ifndef LARCH_BASE_PORTABLE_H
#define LARCH_BASE_PORTABLE_H

#include "larch/layout.h"

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define NEVER_NULL __attribute__((returns_nonnull))
#define UNREACHABLE() __builtin_unreachable()
#define PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#define PRINTF_LIKE(format_index, first_argument)
#define ALWAYS_INLINE __forceinline
#define NEVER_INLINE __declspec(noinline)
#define NEVER_NULL
#define UNREACHABLE() __assume(0)
#define PREFETCH(address) ((void)(address))
#else
#define PRINTF_LIKE(format_index, first_argument)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define NEVER_NULL
#define UNREACHABLE() ((void)0)
#define PREFETCH(address) ((void)(address))
#endif

#if defined(_MSC_VER)
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

#if defined(__SANITIZE_ADDRESS__)
#define ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ADDRESS_SANITIZER
#endif
#endif

#define UNLIKELY(test) LARCH_UNLIKELY_(test)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
