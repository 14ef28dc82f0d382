#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| qiju::fuzzing::lobby(input));
