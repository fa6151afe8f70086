/* Comes before each file when clang-cl stands in for MSVC, with mingw-w64's headers in place of Microsoft's. */
#include <_mingw.h>

/* Those headers misplace these two without GCC, and define away the keyword that Clang's intrinsics need. */
#undef __MINGW_ATTRIB_NORETURN
#undef __MINGW_ATTRIB_DEPRECATED
#undef __attribute__
#define __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_DEPRECATED

/* The two declare this differently. The runtime does not use it. */
#include <setjmp.h>
#undef _setjmp
#define _setjmp unused_setjmp

#include <intrin.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What clang-cl has and MSVC lacks, where -pedantic-errors does not say so. */
#pragma GCC poison __attribute__ __typeof__ __extension__ __int128 __auto_type _Thread_local _Atomic _Complex
