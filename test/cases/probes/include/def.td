def included;
