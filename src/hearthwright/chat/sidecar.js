// A player that passes on what it hears and types what it is told, as one JSON object a line.
// It decides nothing: bot.py does. It leaves the game when its standard input closes.
'use strict'

const readline = require('node:readline')

const OPERATOR_STATUS = 24 // to 28, for the permission levels 0 to 4

console.log = console.info = console.error // libraries must not write between our lines

let isOver = false

function tell (event, then) {
  if (!isOver) process.stdout.write(JSON.stringify(event) + '\n', then)
}

function end (cause, reason) {
  tell({ event: 'end', cause, reason }, () => process.exit(0))
  isOver = true
}

// mineflayer's own toString cuts text that is long or deeply nested, as printed data is.
function textOf (message, language) {
  const parts = (message.with ?? []).map(part => textOf(part, language))
  let next = 0
  const own = message.translate === undefined
    ? String(message.text ?? '')
    : (language[message.translate] ?? message.translate).replace(
        /%(?:(\d+)\$)?([s%])/g, (_, place, kind) => kind === '%' ? '%' : parts[place ? place - 1 : next++] ?? '')
  return own + (message.extra ?? []).map(part => textOf(part, language)).join('')
}

// The key of the game's own wording. What a player wrote is only ever among a key's arguments.
function keyOf (message) {
  return message.translate ?? (message.extra ?? []).map(keyOf).find(Boolean) ?? ''
}

function play (mineflayer, options) {
  const bot = mineflayer.createBot({ ...options, viewDistance: 'tiny', logErrors: false, hideErrors: true })
  const client = bot._client
  let level = 0
  let entityId
  const tellStanding = () => tell({ event: 'standing', level, dimension: bot.game?.dimension ?? '' })

  client.on('login', packet => { entityId = packet.entityId })
  client.on('entity_status', ({ entityId: whose, entityStatus }) => {
    if (whose !== entityId || entityStatus < OPERATOR_STATUS || entityStatus > OPERATOR_STATUS + 4) return
    level = entityStatus - OPERATOR_STATUS
    tellStanding()
  })
  client.on('playerChat', ({ sender, plainMessage }) => {
    const player = Object.values(bot.players).find(each => sender && each.uuid === sender)
    if (player && plainMessage) tell({ event: 'chat', player: player.username, text: plainMessage })
  })
  bot.on('message', (message, position) => {
    if (position !== 'system') return
    tell({ event: 'system', text: textOf(message, bot.registry.language), key: keyOf(message) })
  })
  bot.on('game', tellStanding)
  bot.once('spawn', () => {
    tellStanding()
    tell({ event: 'joined', name: bot.username })
  })
  bot.on('kicked', reason => end('kicked', reasonOf(bot, reason)))
  bot.on('error', error => end('lost', error.code ?? error.message))
  bot.on('end', () => end('lost', 'the connection closed'))

  readline.createInterface({ input: process.stdin })
    .on('line', line => bot.chat(JSON.parse(line).type))
    .on('close', () => {
      bot.end()
      end('left', '')
    })
}

function reasonOf (bot, reason) {
  try {
    const library = require.resolve('prismarine-chat', { paths: [require.resolve('mineflayer')] })
    return require(library)(bot.registry).fromNotch(reason).toString()
  } catch {
    return JSON.stringify(reason)
  }
}

process.on('SIGINT', () => {}) // Ctrl-C reaches us too, and a build must first stop at a safe step
process.on('uncaughtException', error => {
  end(error.code === 'MODULE_NOT_FOUND' ? 'missing' : 'lost', error.message.split('\n')[0])
})
play(require('mineflayer'), JSON.parse(process.argv[2]))
