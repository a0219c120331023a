#ifndef GUARDED
#define GUARDED
class Guarded;
#endif
