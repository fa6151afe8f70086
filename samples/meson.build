crowd = executable('crowd', 'crowd.c', dependencies: [larch, libm])
