//! The networks, which the module leaves out so that a page fetches only those of its game.

use qiju::{Networks, Variant};
use wasm_bindgen::prelude::*;

use crate::Result;

/// The networks that the variant needs at full strength, and this instance has not been given.
#[wasm_bindgen(js_name = missingNetworks)]
pub fn missing_networks(variant: &str) -> Result<Vec<String>> {
    Ok(variant.parse::<Variant>()?.missing_networks().map(str::to_owned).collect())
}

#[wasm_bindgen(js_name = supplyNetworks)]
pub fn supply_networks(file: &[u8]) -> Result<()> {
    Ok(Networks::from_bytes(file).map(Networks::supply)?)
}

/// A file with one network.
#[wasm_bindgen(getter_with_clone)]
pub struct NetworkFile {
    #[wasm_bindgen(readonly)]
    pub name: String,
    #[wasm_bindgen(readonly)]
    pub bytes: Vec<u8>,
}

/// For building the package.
#[wasm_bindgen(js_name = splitNetworks)]
pub fn split_networks(file: &[u8]) -> Result<Vec<NetworkFile>> {
    Ok(Networks::split(file)?
        .into_iter()
        .map(|(name, bytes)| NetworkFile { name: name.into(), bytes })
        .collect())
}
