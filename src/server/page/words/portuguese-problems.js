// Every problem of the server in Brazilian Portuguese. A test fails if a code that the server lists is not here.

import { portugueseReading } from "./portuguese-reading.js";

/** @import { Problem } from "../server/replies.js" */
/** @import { Context, Sentences } from "./problems.js" */

/** @type {Record<string, string>} */
const COR = { white: "as brancas", black: "as pretas" };

/** @type {Record<string, string>} */
const FIM = {
  two_pieces: "restam só duas peças",
  blocked: "nenhuma peça pode se mover",
  full_board: "o tabuleiro está cheio",
  move_limit: "o limite de jogadas foi atingido",
  repetition: "a mesma posição ocorreu três vezes",
};

/** @type {Record<string, string>} the options that can clash */
const OPCAO = {
  "safe-mills": "trilhas intocáveis",
  "unprotected-mills": "trilhas desprotegidas",
  "place-or-move": "“colocar ou mover”",
  "return-ban": "essa proibição da volta",
};

const DIVIDA = "Divida-o, ou analise-o com “trilha analyse”";

/**
 * @param {number} ply
 * @param {Context} context
 */
function jogada(ply, { moveAt }) {
  const { number, isBlack } = moveAt(ply);
  return `jogada ${number} das ${isBlack ? "pretas" : "brancas"}`;
}

/** @param {Problem} problem */
function contagem({ colour, on_board, in_hand }) {
  return `${COR[colour]} têm ${on_board + in_hand} peças (${on_board} no tabuleiro e ${in_hand} na mão)`;
}

/** @param {Problem} problem */
function devemRetirar({ remover, removable }) {
  return `${COR[remover]} fecharam uma trilha e precisam retirar uma peça (${removable.join(", ")})`;
}

/** @type {Sentences} */
const RULES = {
  "unknown-preset": (p) => `não há regras chamadas “${p.name}”`,
  "unknown-option": (p) => `não há opção de regra chamada “${p.name}”`,
  "bad-option-value": (p) => `“${p.value}” não serve como valor da opção ${p.option}`,
  "options-clash": ({ options: [one, other] }) =>
    `regras com ${OPCAO[one]} não podem ter também ${OPCAO[other]}`,
  "men-out-of-range": (p) => `cada lado tem de 3 a 12 peças, e não ${p.men}`,
  "limit-of-zero": () => "o limite é de pelo menos 1 jogada, ou nenhum",
  "not-a-point": (p) => `“${p.text}” não é uma casa do tabuleiro`,
  "not-a-move": (p) => `“${p.text}” não é uma jogada; elas se escrevem d6, d6xa1, d6-d5 ou d6-d5xa1`,
  "not-a-table": (p) => `“${p.text}” não é uma tabela; elas se escrevem 6v4 ou 4+5v3+5`,
  "no-such-table": (p) => `um jogo de ${p.men} peças não tem a tabela ${p.table}`,
  "bad-cell": (p) => `o tabuleiro tem ${p.cell} na casa ${p.point}, em vez de 1, -1 ou 0`,
  "bad-masks": () => "as máscaras têm um bit acima do 24º, ou uma casa em comum",
  "too-many-pieces": (p) => `${contagem(p)}, mas estas regras lhes dão ${p.men}`,
  "too-few-pieces": (p) => `${contagem(p)}, e cada lado precisa de três`,
  "hands-out-of-step": (p) =>
    `${COR[p.mover]} jogam com ${p.own} na mão contra ${p.other}, mas quem joga tem na mão o mesmo número ` +
    "de peças que o adversário, ou uma a mais",
  "hands-out-of-step-at-odds": (p) =>
    `${COR[p.mover]} jogam com ${p.own} na mão contra ${p.other}, o que nunca ocorre quando as brancas têm ` +
    `${p.white_men} peças e as pretas ${p.black_men}`,
  "clock-while-placing": (p) => `a contagem está em ${p.clock}, mas só começa quando termina a colocação`,
  "ban-without-rule": (p) => `a posição proíbe ${p.step}, mas estas regras não proíbem a volta`,
  "void-ban": (p) =>
    `${p.step} não pode ser proibida: só se proíbe a volta de uma peça que fecharia uma trilha`,
  "too-many-owed": (p) =>
    `${COR[p.remover]} não podem dever ${p.owed} retiradas: isso pede o mesmo número de trilhas, e uma ` +
    "retirada por trilha",
  "counts-of-removal": (p, { word }) =>
    `${COR[p.remover]} não podem estar retirando uma peça: ${word(p.cause)}`,
  "removal-without-mill": (p) => `${COR[p.remover]} não podem estar retirando uma peça: não têm trilha`,
  "nothing-to-remove": (p) => `${COR[p.remover]} não podem estar retirando uma peça: não há o que retirar`,
  "mid-turn": (p) => `a posição está no meio de uma jogada: ${devemRetirar(p)}`,
};

/** @type {Sentences} */
const MOVES = {
  "illegal-move": (p, { word }) => `${p.played} é ilegal: ${word(p.objection)}`,
  "illegal-ply": (p, context) =>
    `a ${jogada(p.ply, context)}, ${p.played}, é ilegal: ${context.word(p.objection)}`,
  "removal-owed": (p) => `${p.played} é ilegal: ${devemRetirar(p)}`,
  "removal-before-any-move": (p) => `x${p.point} é ilegal: nenhuma trilha foi fechada`,
  "second-removal": (p, context) =>
    `a ${jogada(p.ply, context)}, ${p.played}x${p.point}, é ilegal: não resta retirada a fazer`,
  "unearned-removal": (p, context) =>
    `a ${jogada(p.ply, context)}, ${p.played}x${p.point}, é ilegal: ela não dá direito a retirar peça`,
  "game-over": (p) => `a partida já acabou (${FIM[p.ending]})`,
  "nothing-in-hand": (p) => `${COR[p.colour]} não têm mais peças para colocar`,
  "must-place": (p) => `${COR[p.colour]} precisam colocar enquanto têm peças na mão`,
  "no-piece-there": (p) => `${COR[p.colour]} não têm peça em ${p.point}`,
  "point-taken": (p) => `${p.point} está ocupada`,
  "cannot-fly": (p) => `${p.to} não é vizinha de ${p.from}, e ${COR[p.colour]} não podem voar`,
  "straight-back": (p) =>
    `${COR[p.colour]} acabaram de jogar ${p.to}-${p.from} para fechar uma trilha, e não podem voltar logo ` +
    `em seguida para fechar de novo a de ${p.to}`,
  "must-remove": ({ example }) =>
    example.split("x").length > 2
      ? `ela fecha mais de uma trilha, e por isso precisa retirar uma peça por trilha, como em ${example}`
      : `ela fecha uma trilha, e por isso precisa retirar uma peça, como em ${example}`,
  "too-many-removals": (p) => `ela retira só ${p.earned === 1 ? "uma peça" : `${p.earned} peças`}`,
  "mills-are-safe": (p) =>
    `${COR[p.colour]} só têm peças em trilhas, que por estas regras nunca são retiradas`,
  "no-mill": () => "ela não fecha trilha, e por isso não retira peça",
  protected: (p) => `${p.point} está numa trilha, e ${COR[p.colour]} têm peças que não estão`,
};

/** @type {Sentences} */
const REVIEWS = {
  "played-past-draw": (p, context) =>
    `o registro continua depois do empate, que veio com a ${jogada(p.ply, context)}: ${FIM[p.rule]}`,
  "search-too-long": (p) =>
    `a busca levou mais de ${p.seconds} segundos; escolha outra dificuldade ou outro tema`,
  "repetition-unknown": (p, context) =>
    `a partir da ${jogada(p.ply, context)}, há repetições demais para calcular ${p.plies} das avaliações`,
  "repetition-too-deep": () => "há repetições demais para calcular a avaliação",
  "missing-tables": (p) => `faltam tabelas para avaliar algumas jogadas; “${p.command}” resolve mais`,
};

/** @type {Sentences} */
const REQUESTS = {
  "bad-query-string": () => "não foi possível ler o endereço",
  "unknown-parameter": (p) => `o endereço tem um parâmetro desconhecido, “${p.name}”`,
  "repeated-parameter": (p) => `o parâmetro ${p.name} aparece duas vezes`,
  "missing-parameter": (p) => `falta o parâmetro ${p.name}, como em ${p.name}=${p.example}`,
  "bad-parameter": (p) => `“${p.value}” não serve como valor do parâmetro ${p.name}`,
  "no-such-route": () => "não existe essa página",
  "wrong-method": () => "essa rota pede outro método",
  "foreign-host": () => "este servidor só atende pelo nome localhost ou por um endereço de loopback",
  "foreign-origin": () => "páginas dessa origem não podem usar a API sem “trilha serve --allow-origin”",
  "query-too-long": () => "a partida é longa demais para a página. Analise-a com “trilha analyse”",
  "body-too-large": (p) =>
    `o arquivo é grande demais: a página aceita ${p.most_bytes / 2 ** 20} MB. ${DIVIDA}`,
  "body-cut-short": () => "o arquivo não chegou inteiro ao servidor",
  "body-too-slow": () => "o arquivo demorou demais para chegar ao servidor",
  "too-many-plies": (p) => `o arquivo tem ${p.plies} jogadas, e a página aceita ${p.most_plies}. ${DIVIDA}`,
  "bot-owes-removal": () => "o robô faz jogadas inteiras, mas nesta posição falta retirar uma peça",
  "unknown-level": (p) => `os níveis vão de 1 a ${p.highest}, e não há o ${p.level}`,
  interrupted: () => "o pedido foi interrompido",
  panicked: () => "o servidor falhou neste pedido, o que é um defeito do trilha",
  "missing-table": (p) => `faltam tabelas; “${p.command}” as gera`,
  "damaged-table": (p) =>
    `o arquivo ${p.file} está danificado; “trilha solve --repair”, com estas regras, o refaz`,
  "record-not-here": () => "esse registro não está guardado neste navegador. Cole-o ou abra-o de novo",
};

/** @type {Sentences} */
const ROOMS = {
  "no-such-room": (p) => `essa sala não existe. Uma sala expira ${p.days} dias após a última jogada`,
  "too-many-rooms": (p) => `o servidor já tem ${p.most} salas, e só abre outra quando uma expirar`,
  "wrong-invitation": () => "esse não é o convite desta sala",
  "seat-taken": () => "os dois lugares estão ocupados, mas qualquer um pode assistir",
  "no-seat": () => "só os dois jogadores podem fazer isso",
  "no-opponent": () => "a partida começa quando o outro lugar for ocupado",
  "not-your-turn": () => "é a vez do outro jogador",
  "room-moved-on": () => "a partida mudou enquanto isso",
  "room-game-over": () => "a partida já acabou",
  "room-game-goes-on": () => "a revanche precisa esperar o fim da partida",
  "room-game-too-long": (p) => `uma partida numa sala tem no máximo ${p.most_plies} jogadas`,
  "room-damaged": () => "o arquivo da sala está danificado",
  "rooms-not-kept": (p) =>
    `não é possível guardar salas em ${p.folder} (${p.cause}); “trilha serve --rooms PASTA” escolhe outra pasta`,
  "no-randomness": (p) => `o sistema operacional não fornece números aleatórios (${p.cause})`,
};

/** @type {Sentences} */
export const portugueseProblems = {
  ...RULES,
  ...MOVES,
  ...portugueseReading,
  ...REVIEWS,
  ...REQUESTS,
  ...ROOMS,
};
