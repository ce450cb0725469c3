import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, open, serveSolved } from "./support.js";

const { url } = await serveSolved("--men 3");

test("the language is the browser's, until another is chosen", async (t) => {
  const user = await open(t, `${url}#explore?moves=a7+a1+d7+d1`, { ...PHONE, locale: "pt-BR" });
  assert.equal(await user.page.locator("html").getAttribute("lang"), "pt-BR");
  assert.equal(await user.reads("#verdict h2"), "As brancas vencem");
  assert.equal((await user.values()).g7, "V1");
  await user.audit();
  await user.select("Idioma", "EN");
  await user.reload();
  assert.equal(await user.reads("#verdict h2"), "White wins");
  const stranger = await open(t, url, { locale: "de-DE" });
  assert.equal(await stranger.reads("#tab-play"), "Play");
});

test("refusals and warnings are in Portuguese too", async (t) => {
  const user = await open(t, `${url}#explore?moves=d6+d6`, { locale: "pt-BR" });
  assert.match(await user.reads("#notice"), /A jogada 1 das pretas, d6, é ilegal: d6 está ocupada\./);
  await user.press("Recomeçar");
  await user.press("Montar posição");
  await user.page.locator("#position-text").fill("WWB w 0 0");
  await user.type("Enter");
  assert.match(await user.reads("#notice"), /“WWB w 0 0” não é uma posição/);

  await user.press("Analisar");
  await user.paste("1. d6 {");
  assert.match(await user.reads("#notice"), /Linha 1: o comentário que abre aqui/);
  const playedOn = `a7 a1 d7 g7 b4 e3 ${"b4-c4 e3-e4 c4-b4 e4-e3 ".repeat(2)} b4-f6`;
  await user.paste(
    `[TrilhaRules "men=3 limit=100"]\n[PlyCount "3"]\n\n${playedOn} *\n\n[White "Bia"]\n\n1. d6 d6 *`,
  );
  assert.match(await user.reads("#warnings"), /O registro continua depois do empate/);
  assert.match(await user.reads("#rules-in-force"), /limite de 100/);
  assert.match(await user.reads("#unread"), /partida 2\. Linha \d+: a jogada 1 das pretas/);
  assert.equal(await user.page.locator("main [lang=en]").count(), 0);
  assert.doesNotMatch(await user.reads("main"), /undefined/);
});
