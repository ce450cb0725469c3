// Brazilian Portuguese for the problems and warnings of reading a position or a record.

/** @import { Sentences } from "./problems.js" */

/** @type {Record<string, string>} the fields of a position */
export const CAMPOS = {
  "white-in-hand": "o número de brancas na mão",
  "black-in-hand": "o número de pretas na mão",
  "white-on-board": "o número de brancas no tabuleiro",
  "black-on-board": "o número de pretas no tabuleiro",
  placed: "o número de peças colocadas",
  clock: "o número de jogadas sem trilha",
  plies: "o número de jogadas",
  phase: "o campo da fase",
  action: "o campo da ação",
  player: "o campo do jogador",
};

/** @type {Record<string, string>} the rules that trilha lacks */
export const REGRAS = {
  passing: "passar a vez quando bloqueado",
  "blocked-removal": "uma retirada quando um jogador fica bloqueado",
  "full-board-removal": "uma retirada quando o tabuleiro enche",
  "removal-without-mill": "uma retirada sem trilha",
  "one-time-mills": "trilhas que só valem uma vez",
  "black-slides-first": "as pretas moverem primeiro",
  "other-placing-mills": "outro prêmio por trilha durante a colocação",
  "marked-points": "marcar uma peça como fora de jogo",
  "early-loss": "perder com três peças ou mais",
  "early-end-of-placing": "encerrar a colocação quando restam duas casas vazias",
  "custodian-capture": "captura por cerco",
  "intervention-capture": "captura ao entrar entre duas peças",
  "leap-capture": "captura por salto",
  "endless-repetition": "repetição que não empata",
  "white-loses-full-board": "derrota das brancas no tabuleiro cheio, seja de quem for a vez",
  "endgame-by-board": "um limite no final que conta só as peças no tabuleiro",
  unstated: "regras próprias que o registro não informa",
};

/** @type {Sentences} */
const POSITIONS = {
  "not-a-position": (p) =>
    `“${p.text}” não é uma posição; use um tabuleiro como “WW.B..B.......W......B.. w 0 0”, casas como ` +
    "“W: a7 d7 g4 B: b6 c5 a1 w”, um FEN do Sanmill ou um MFEN",
  "position-too-long": (p) => `“${p.text}” é longo demais para ser uma posição`,
  "bad-piece": (p) =>
    `o tabuleiro tem “${p.letter}” em ${p.point}, em vez de um destes: ${p.allowed.join(" ")}`,
  "board-length": (p) => `o tabuleiro tem ${p.count} casas em vez de 24`,
  "not-three-rings": (p) => `o tabuleiro “${p.text}” não tem três anéis de 8 casas`,
  "bad-turn": (p) => `a vez é “${p.text}”, em vez de w ou b`,
  "negative-count": (p) => `${CAMPOS[p.field]}, “${p.text}”, é negativo`,
  "count-too-large": (p) => `${CAMPOS[p.field]}, “${p.text}”, é grande demais`,
  "not-a-count": (p) => `${CAMPOS[p.field]}, “${p.text}”, não é um número inteiro`,
  "bad-letter": (p) => `${CAMPOS[p.field]} é “${p.text}”, em vez de uma destas letras: ${p.allowed}`,
  "too-many-placed": (p) => `há ${p.placed} peças colocadas, mas estas regras dão ${p.men} a cada lado`,
  "counts-differ": (p) =>
    `o texto conta ${p.stated[0]} peças brancas e ${p.stated[1]} pretas no tabuleiro, mas mostra ` +
    `${p.shown[0]} e ${p.shown[1]}`,
  "text-after-position": (p) => `“${p.text}” vem depois da posição, e não faz parte dela`,
  "other-variant": (p) => `a posição é de uma variante com uma regra que o trilha não tem: ${REGRAS[p.rule]}`,
  "game-was-over": () =>
    "a posição diz que a partida acabou, por regra de empate, acordo ou desistência, e não há o que avaliar",
  "board-with-slashes": () =>
    "um tabuleiro com barras está na ordem do MFEN; dê a linha toda, desde “MFEN/1.0”",
  "no-hands": () =>
    "depois do tabuleiro vêm a vez e as peças na mão das brancas e das pretas, como em “w 0 0”",
  "bad-counts": (p) =>
    `depois da vez vêm as peças na mão de cada lado e talvez a contagem, e não “${p.text}”`,
  "not-a-ban": (p) => `“${p.text}” não é uma proibição; elas vêm por último, e se escrevem ban:d6-d7`,
  "point-listed-twice": (p) => `${p.point} aparece duas vezes`,
  "no-turn": () => "a lista de casas não diz de quem é a vez; termine-a com w ou b",
  "fen-length": (p) => `um FEN do Sanmill tem 11, 12, 16 ou 17 campos, mas este tem ${p.count}`,
  "fen-number": (p) => `o FEN tem “${p.text}” no lugar de um número`,
  "fen-with-black-first": () =>
    "este FEN é de um Sanmill anterior ao 1.0.5, em que as pretas começavam; troque O por @ e w por b, e vice-versa",
  "fen-action": () => "o FEN deve uma retirada, mas sua ação não é r",
  "mfen-length": () => "um MFEN tem 11 campos, de “MFEN/1.0” até o resultado; este tem menos",
  "mfen-version": (p) => `“${p.text}” não é aceito; só “MFEN/1.0 mill24-state-v1”`,
  "mfen-action": () => "a ação do MFEN e as retiradas devidas se contradizem",
  "malom-length": (p) => `uma linha do Malom tem 38 valores, mas esta tem ${p.count}`,
  "malom-switch": (p) => `a linha do Malom tem “${p.text}” no lugar de True ou False`,
  "not-nmm-llm": () =>
    "um tabuleiro entre barras verticais é lido como o do NMM_LLM, TABULEIRO|W ou B|BRANCAS COLOCADAS|PRETAS " +
    "COLOCADAS, e este não é assim",
  "nmm-llm-or-own": () =>
    "isto pode ser a linha do NMM_LLM sem as barras, ou a do trilha, que é outra posição; ponha | entre os " +
    "campos, para a do NMM_LLM, ou a vez em minúscula, para a do trilha",
  "not-deis": () =>
    "uma linha dos dados DEIS tem 24 letras M, E ou O, quatro dígitos e talvez - e uma jogada",
};

/** @type {Sentences} */
const RECORDS = {
  "at-line": (p, { word }) => `linha ${p.line}: ${word(p.cause)}`,
  "under-rules": (p, { word, rules }) => `${word(p.cause)} (pelas regras “${rules(p.rules)}”)`,
  "doubtful-moves": (p, { word }) => word(p.doubt),
  "perhaps-a-title": (p, { word }) => `${word(p.cause)} (um título precisa de # na frente)`,
  io: () => "não foi possível ler o arquivo",
  "not-text": () => "isto não é texto; salve-o como texto ou CSV, em UTF-8",
  "line-too-long": () => "a linha é longa demais",
  "file-too-large": () => "o arquivo é grande demais; divida-o",
  "too-many-games": () => "o arquivo tem partidas demais; divida-o",
  "too-many-tags": () => "a partida tem etiquetas demais",
  "game-too-long": () => "a partida tem jogadas demais",
  "nested-too-deep": () => "há variantes demais, uma dentro da outra",
  "bad-json": () => "o JSON está malformado",
  "object-without-position": () =>
    "o objeto precisa de position, ou de board, turn, white_in_hand e black_in_hand",
  "empty-cell": (p) => `a linha não tem ${p.column}`,
  "columns-disagree": (p) => `a coluna ${p.column} contradiz outra célula da linha`,
  "more-cells-than-columns": () => "a linha tem mais células que o cabeçalho",
  "open-quote": () => "as aspas que abrem uma célula desta linha nunca são fechadas",
  "clock-or-column": (p) => `${p.clock} pode ser a contagem ou outra coluna`,
  "empty-action-cell": () => "há uma célula vazia entre as ações; falta alguma?",
  "starts-late": (p) => `as jogadas começam no número ${p.number}, mas não há posição de onde partir`,
  "out-of-turn": () => "o texto dá uma jogada a um lado na vez do outro",
  "not-puzzles": () => "este não é um arquivo de problemas do Sanmill",
  empty: () => "o texto está vazio, e não há jogadas",
  "no-moves": (p) => `nenhuma jogada foi encontrada; a linha ${p.line} é “${p.text}”`,
  "open-comment": () => "o comentário que abre aqui com { nunca é fechado",
  "open-variation": () => "a variante que abre aqui com ( nunca é fechada",
  "tag-in-variation": () => "há uma etiqueta dentro de uma variante; falta um )?",
  "not-a-tag": (p) => `“${p.text}” não é uma etiqueta; elas se escrevem [White "Nome"]`,
  "prose-between-moves": (p) =>
    `“${p.text}” não é uma jogada; ponha comentários entre {chaves}, ou encerre a partida antes com *`,
  "not-a-playok-point": (p) => `${p.number} não é uma casa; as do PlayOK vão de 1 a 24`,
  "not-an-openspiel-action": (p) => `“${p.text}” não é uma ação do OpenSpiel, que vão de 0 a 599`,
  "stray-number": (p) => `${p.number} não é uma jogada, nem o número da próxima`,
  "bare-numbers": () => "cada programa numera as casas de um jeito; escreva-as como d6",
  "set-up-without-fen": () => "a partida começa de uma posição montada, mas não tem a etiqueta FEN",
  "only-tags": () => "depois das etiquetas não vem jogada nem resultado",
  "no-whole-turn": (p) => `não há uma jogada inteira depois de ${p.position}`,
  "several-games": () => "as jogadas são de mais de uma partida",
  "position-among-moves": () => "há uma posição no meio da lista de jogadas",

  "unknown-variant": (p) =>
    `a variante “${p.name}” não é aceita; as aceitas são Nine Men's Morris, Twelve Men's Morris, Morabaraba, ` +
    "Lasker Morris e Custom",
  "not-a-switch": (p) => `${p.name} = ${p.value} não é aceito: o valor é true ou false`,
  "number-out-of-range": (p) => `${p.name} = ${p.value} não é aceito: o valor vai de ${p.least} a ${p.most}`,
  "unknown-rules": (p) => `não foi possível ler as regras “${p.text}”`,
  "other-rules-stated": () => "o texto informa outras regras, e não as que foram pedidas",
  "lacked-setting": (p) => `${p.name} = ${p.value} pede uma regra que o trilha não tem: ${REGRAS[p.rule]}`,
};

/** @type {Sentences} */
const WARNINGS = {
  "move-number-out-of-step": (p) =>
    `linha ${p.line}: o número ${p.number} está fora de ordem; falta uma jogada?`,
  "ply-count-differs": (p) =>
    `linha ${p.line}: PlyCount é ${p.count}, o que não bate com as jogadas; faltam algumas?`,
  "prose-after-moves": (p) =>
    `linha ${p.line}: “${p.text}” vem depois das jogadas, e foi lido como comentário`,
  "commented-moves": (p) =>
    `linha ${p.line}: ${p.sign} inicia um comentário, e por isso “${p.text}” não é jogado`,
  "starts-mid-turn": (p) => `o registro começa no meio de uma jogada, e é avaliado depois de ${p.removal}`,
  "ends-mid-turn": (p) => `${p.step} fecha uma trilha mas ainda não retira peça, e essa jogada fica de fora`,
  "cut-short": (p, { moveAt }) =>
    `a jogada ${moveAt(p.ply).number} pede uma regra que o trilha não tem (${REGRAS[p.rule]}), e só as ` +
    "anteriores são mostradas",
  "rules-overridden": () => "a partida é avaliada por outras regras, e não pelas dela",
  "lacked-rule": (p) => `o registro tem uma regra que o trilha não tem: ${REGRAS[p.rule]}`,
};

/** @type {Sentences} */
export const portugueseReading = { ...POSITIONS, ...RECORDS, ...WARNINGS };
