// The leave-one-out rule's terms, where all documents have one alpha.

@group(1) @binding(5) var<storage, read> ownTermsTable: array<vec4f>;
@group(1) @binding(6) var<storage, read> otherTermsTable: array<vec4f>;
// Uniform, since the default limit of eight storage buffers is used up.
@group(1) @binding(8) var<uniform> alphaRow: array<vec4f, VECTORS>;

fn termsOfOwn(row: u32) -> vec4f {
  return ownTermsTable[row];
}

fn termsOfOther(row: u32) -> vec4f {
  return otherTermsTable[row];
}

fn alphaOf(document: u32, i: u32) -> vec4f {
  return alphaRow[loadedAt(i)];
}
