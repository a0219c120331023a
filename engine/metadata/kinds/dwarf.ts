import { Vocabulary } from "./vocabulary.ts";

// Every name that a field can hold: those of DWARF 5 and its vendors, and LLVM's own. Reading and printing share them.

const series = (stem: string): string => Array.from({ length: 32 }, (_, index) => stem + index).join(" ");

export const TAGS = new Vocabulary(
  "a DWARF tag",
  "DW_TAG_",
  0xffff,
  `null array_type class_type entry_point enumeration_type formal_parameter 0x8=imported_declaration 0xa=label
  lexical_block 0xd=member 0xf=pointer_type reference_type compile_unit string_type structure_type
  0x15=subroutine_type typedef union_type unspecified_parameters variant common_block common_inclusion inheritance
  inlined_subroutine module ptr_to_member_type set_type subrange_type with_stmt access_declaration base_type
  catch_block const_type constant enumerator file_type friend namelist namelist_item packed_type subprogram
  template_type_parameter template_value_parameter thrown_type try_block variant_part variable volatile_type
  dwarf_procedure restrict_type interface_type namespace imported_module unspecified_type partial_unit imported_unit
  0x3f=condition shared_type type_unit rvalue_reference_type template_alias coarray_type generic_subrange
  dynamic_type atomic_type call_site call_site_parameter skeleton_unit immutable_type 0x4081=MIPS_loop
  0x4101=format_label function_template class_template GNU_BINCL GNU_EINCL GNU_template_template_param
  GNU_template_parameter_pack GNU_formal_parameter_pack GNU_call_site GNU_call_site_parameter 0x4200=APPLE_property
  SUN_function_template SUN_class_template SUN_struct_template SUN_union_template SUN_indirect_inheritance
  SUN_codeflags SUN_memop_info SUN_omp_child_func SUN_rtti_descriptor SUN_dtor_info SUN_dtor SUN_f90_interface
  SUN_fortran_vax_structure 0x42ff=SUN_hi LLVM_ptrauth_type 0x5101=ALTIUM_circ_type ALTIUM_mwa_circ_type
  ALTIUM_rev_carry_type 0x5111=ALTIUM_rom 0x6000=LLVM_annotation 0x8004=GHS_namespace GHS_using_namespace
  GHS_using_declaration GHS_template_templ_param 0x8765=UPC_shared_type UPC_strict_type UPC_relaxed
  0xa000=PGI_kanji_type 0xa020=PGI_interface_block 0xb000=BORLAND_property BORLAND_Delphi_string
  BORLAND_Delphi_dynamic_array BORLAND_Delphi_set BORLAND_Delphi_variant`,
);

export const ENCODINGS = new Vocabulary(
  "a DWARF encoding",
  "DW_ATE_",
  0xff,
  `0x1=address boolean complex_float float signed signed_char unsigned unsigned_char imaginary_float packed_decimal
  numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII 0x81=HP_complex_float HP_float128
  HP_complex_float128 HP_floathpintel HP_imaginary_float90 HP_imaginary_float128`,
);

export const CALLING_CONVENTIONS = new Vocabulary(
  "a DWARF calling convention",
  "DW_CC_",
  0xff,
  `0x1=normal program nocall pass_by_reference pass_by_value 0x40=GNU_renesas_sh GNU_borland_fastcall_i386
  0xb0=BORLAND_safecall BORLAND_stdcall BORLAND_pascal BORLAND_msfastcall BORLAND_msreturn BORLAND_thiscall
  BORLAND_fastcall 0xc0=LLVM_vectorcall LLVM_Win64 LLVM_X86_64SysV LLVM_AAPCS LLVM_AAPCS_VFP LLVM_IntelOclBicc
  LLVM_SpirFunction LLVM_DeviceKernel LLVM_Swift LLVM_PreserveMost LLVM_PreserveAll LLVM_X86RegCall LLVM_M68kRTD
  LLVM_PreserveNone LLVM_RISCVVectorCall LLVM_SwiftTail LLVM_RISCVVLSCall 0xff=GDB_IBM_OpenCL`,
);

export const LANGUAGES = new Vocabulary(
  "a DWARF language",
  "DW_LANG_",
  0xffff,
  `0x1=C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 Fortran95 PLI ObjC
  ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 OCaml Rust C11 Swift Julia
  Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig Crystal 0x2a=C_plus_plus_17 C_plus_plus_20
  C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL
  0x3d=Metal 0x40=Ruby Move Hylo 0x8001=Mips_Assembler 0x8e57=GOOGLE_RenderScript 0xb000=BORLAND_Delphi`,
);

export const LANGUAGE_NAMES = new Vocabulary(
  "a DWARF language name",
  "DW_LNAME_",
  0xffffffff,
  `0x1=Ada BLISS C C_plus_plus Cobol Crystal D Dylan Fortran Go Haskell Java Julia Kotlin Modula2 Modula3 ObjC
  ObjC_plus_plus OCaml OpenCL_C Pascal PLI Python RenderScript Rust Swift UPC Zig Assembly C_sharp Mojo GLSL GLSL_ES
  HLSL OpenCL_CPP CPP_for_OpenCL SYCL Ruby Move Hylo 0x2c=Metal`,
);

export const OPERATIONS = new Vocabulary(
  "a DWARF operation",
  "DW_OP_",
  0xffff,
  `0x3=addr 0x6=deref 0x8=const1u const1s const2u const2s const4u const4s const8u const8s constu consts dup drop over
  pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra eq ge gt le lt ne
  skip ${series("lit")} ${series("reg")} ${series("breg")} regx fbreg bregx piece deref_size xderef_size nop
  push_object_address call2 call4 call_ref form_tls_address call_frame_cfa bit_piece implicit_value stack_value
  implicit_pointer addrx constx entry_value const_type regval_type deref_type xderef_type convert reinterpret
  0xe0=GNU_push_tls_address HP_is_value HP_fltconst4 HP_fltconst8 HP_mod_range HP_unmod_range HP_tls
  0xe8=INTEL_bit_piece LLVM_user 0xed=WASM_location WASM_location_int 0xf0=APPLE_uninit 0xf2=GNU_implicit_pointer
  GNU_entry_value 0xf8=PGI_omp_thread_num 0xfb=GNU_addr_index GNU_const_index 0x1000=LLVM_fragment LLVM_convert
  LLVM_tag_offset LLVM_entry_value LLVM_implicit_pointer LLVM_arg LLVM_extract_bits_sext LLVM_extract_bits_zext`,
);

export const FLAGS = new Vocabulary(
  "a flag",
  "DIFlag",
  0xffffffff,
  `Zero Private Protected Public FwdDecl 0x8=AppleBlock 0x10=ReservedBit4 0x20=Virtual 0x24=IndirectVirtualBase
  0x40=Artificial 0x80=Explicit 0x100=Prototyped 0x200=ObjcClassComplete 0x400=ObjectPointer 0x800=Vector
  0x1000=StaticMember 0x2000=LValueReference 0x4000=RValueReference 0x8000=ExportSymbols 0x10000=SingleInheritance
  0x20000=MultipleInheritance 0x30000=VirtualInheritance 0x40000=IntroducedVirtual 0x80000=BitField
  0x100000=NoReturn 0x400000=TypePassByValue 0x800000=TypePassByReference 0x1000000=EnumClass 0x2000000=Thunk
  0x4000000=NonTrivial 0x8000000=BigEndian 0x10000000=LittleEndian 0x20000000=AllCallsDescribed
  0x40000000=NameIsSimplified`,
);

export const SUBPROGRAM_FLAGS = new Vocabulary(
  "a subprogram flag",
  "DISPFlag",
  0xffffffff,
  `Zero Virtual PureVirtual 0x4=LocalToUnit 0x8=Definition 0x10=Optimized 0x20=Pure 0x40=Elemental 0x80=Recursive
  0x100=MainSubprogram 0x200=Deleted 0x800=ObjCDirect`,
);

export const MACRO_TYPES = new Vocabulary(
  "a macro type",
  "DW_MACINFO_",
  0xff,
  "0x1=define undef start_file end_file 0xff=vendor_ext",
);
export const VIRTUALITIES = new Vocabulary("a virtuality", "DW_VIRTUALITY_", 2, "none virtual pure_virtual");
export const ENUM_KINDS = new Vocabulary("an enum kind", "DW_APPLE_ENUM_KIND_", 1, "Closed Open");
export const DIALECTS = new Vocabulary("a language dialect", "DW_LLVM_LANG_DIALECT_", 2, "0x1=simt tile");
export const CHECKSUM_KINDS = new Vocabulary("a checksum kind", "CSK_", 3, "0x1=MD5 SHA1 SHA256");
export const EMISSION_KINDS = new Vocabulary(
  "an emission kind",
  "",
  3,
  "NoDebug FullDebug LineTablesOnly DebugDirectivesOnly",
);
export const NAME_TABLE_KINDS = new Vocabulary("a name table kind", "", 3, "Default GNU None Apple");
export const FIXED_POINT_KINDS = new Vocabulary("a fixed-point kind", "", 2, "Binary Decimal Rational");
export const BOOLEANS = new Vocabulary("'true' or 'false'", "", 1, "false true");

const NEWER_LANGUAGES = ["Odin", "P4", "V", "Algol68", "Nim", "Erlang", "Elixir", "Gleam"];

/**
 * Names from after LLVM 22, which need no warning. They are kept as text: with a number here, a file of LLVM 22 that
 * holds that number would be printed with a name that LLVM 22 cannot read.
 */
export const NEWER_NAMES: ReadonlySet<string> = new Set([
  ...[...NEWER_LANGUAGES, "C_plus_plus_23", "C23", "Fortran23"].map((name) => LANGUAGES.prefix + name),
  ...[...NEWER_LANGUAGES, "HIP"].map((name) => LANGUAGE_NAMES.prefix + name),
  "DW_TAG_property",
]);

/** How many of the elements after an operation of a `DIExpression` are its arguments. */
export function argumentCount(operation: string): number {
  if (/^DW_OP_(LLVM_(fragment|convert|extract_bits_.ext)|bregx|bit_piece)$/.test(operation)) return 2;
  return /^DW_OP_(const[us]|deref_size|plus_uconst|regx|breg\d+|LLVM_(tag_offset|entry_value|arg))$/.test(operation)
    ? 1
    : 0;
}
