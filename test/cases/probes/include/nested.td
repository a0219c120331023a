include "def.td"
