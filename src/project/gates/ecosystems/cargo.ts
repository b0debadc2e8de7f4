import type { Ecosystem } from '../check.js';

export const cargo: Ecosystem = {
  manifest: /^Cargo\.toml$/,
  async checks({ names, read }) {
    const manifest = (await read('Cargo.toml')) ?? '';
    // Left to itself, Cargo tests only the root package of a workspace that has one.
    const scope = /^\[workspace\]/m.test(manifest) && !/^default-members\b/m.test(manifest) ? ' --workspace' : '';
    const lints = /^\[(workspace\.)?lints\.clippy\]/m.test(manifest) ? 'Cargo.toml' : undefined;
    const clippy = names.find((name) => /^\.?clippy\.toml$/.test(name)) ?? lints;
    const rustfmt = names.find((name) => /^\.?rustfmt\.toml$/.test(name));
    return [
      { name: 'build', line: `cargo build${scope}`, foundIn: 'Cargo.toml' },
      { name: 'test', line: `cargo test${scope}`, foundIn: 'Cargo.toml' },
      ...(clippy ? [{ name: 'clippy', line: `cargo clippy${scope}`, foundIn: clippy }] : []),
      ...(rustfmt ? [{ name: 'format', line: 'cargo fmt --all --check', foundIn: rustfmt }] : []),
    ];
  },
};
