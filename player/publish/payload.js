// Decodes the engine and the pack that page.go writes into the page. This is a classic script.

/**
 * Returns the bytes in the element whose ID is elementId. See encodeBase116 in base116.go.
 * @param {string} elementId
 */
function decodeTileryElement(elementId) {
  const bytesPerGroup = 6;
  const digitsPerGroup = 7;
  const element = /** @type {HTMLScriptElement} */ (document.getElementById(elementId));
  const alphabet = element.dataset.alphabet ?? "";
  const base = alphabet.length;
  const valueByCode = new Uint8Array(128).map((_, code) => alphabet.indexOf(String.fromCharCode(code)));
  const codes = new TextEncoder().encode(element.text);
  const groupCount = Math.floor(codes.length / digitsPerGroup);
  const view = new DataView(new ArrayBuffer(groupCount * bytesPerGroup));
  for (let group = 0; group < groupCount; group++) {
    let value = 0; // at most 48 bits, which a double holds exactly
    for (let digit = 0; digit < digitsPerGroup; digit++) {
      value = value * base + valueByCode[codes[group * digitsPerGroup + digit]];
    }
    view.setUint16(group * bytesPerGroup, value / 2 ** 32);
    view.setUint32(group * bytesPerGroup + 2, value);
  }
  return new Uint8Array(view.buffer.slice(0, Number(element.dataset.length)));
}

/**
 * Returns the bytes that encoded stands for. Engine.CompressedModule in engine/engine.go has its format.
 * @param {ArrayBuffer} encoded
 */
function expandTileryMatches(encoded) {
  const header = new DataView(encoded, 0, 8);
  const output = new Uint8Array(header.getUint32(0, true));
  const tokenCount = header.getUint32(4, true);
  const input = new Uint8Array(encoded, header.byteLength);
  let literalIndex = 5 * tokenCount;
  let position = 0;
  for (let token = 0; token < tokenCount; token++) {
    for (const end = position + input[token]; position < end; position++) {
      output[position] = input[literalIndex++];
    }
    const distance = input[2 * tokenCount + token] | (input[3 * tokenCount + token] << 8) | (input[4 * tokenCount + token] << 16);
    for (const end = position + input[tokenCount + token]; position < end; position++) {
      output[position] = output[position - distance];
    }
  }
  return output;
}

globalThis.loadTileryPayload = async () => {
  const compressed = /** @type {ReadableStream} */ (new Response(decodeTileryElement("tilery-module")).body);
  const encoded = await new Response(compressed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const wasm = await WebAssembly.compile(expandTileryMatches(encoded));
  return { wasm, pack: decodeTileryElement("tilery-pack") };
};
