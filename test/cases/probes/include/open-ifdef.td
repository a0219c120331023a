#ifdef FROM_FLAG
