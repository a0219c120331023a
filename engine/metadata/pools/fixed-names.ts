// The names that an LLVM 22 context starts with, in the order of their ids.

export const METADATA_KINDS = `dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal
  llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit unpredictable
  invariant.group align llvm.loop type section_prefix absolute_symbol associated callees irr_loop llvm.access.group
  callback llvm.preserve.access.index vcall_visibility noundef annotation nosanitize func_sanitize exclude memprof
  callsite kcfi_type pcsections DIAssignID coro.outside.frame mmra noalias.addrspace callee_type nofree captures
  alloc_token implicit.ref`.split(/\s+/);

export const BUNDLE_TAGS = `deopt funclet gc-transition cfguardtarget preallocated gc-live clang.arc.attachedcall
  ptrauth kcfi convergencectrl align deactivation-symbol`.split(/\s+/);

/** The empty name is the whole system. */
export const SYNC_SCOPES = ["singlethread", ""];
