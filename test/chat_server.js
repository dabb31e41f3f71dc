// A flying-squid on a free loopback port with one player, Alice, steered by JSON lines from test_chat_bot.py.
'use strict'

const readline = require('node:readline')
const squid = require('flying-squid')
const mineflayer = require('mineflayer')

const version = process.argv[2]
const tell = event => process.stdout.write(`\n${JSON.stringify(event)}\n`)
const server = squid.createMCServer({
  ...require('flying-squid/config/default-settings.json'),
  host: '127.0.0.1',
  port: 0,
  'online-mode': false,
  version,
  logging: false,
  noConsoleOutput: true,
  worldFolder: undefined,
  'view-distance': 1,
  kickTimeout: 120000,
  generation: { name: 'superflat', options: {} }
})

server.on('ready', () => {
  // flying-squid lacks these, so they answer here in vanilla's shapes.
  const command = (base, action) => server.commands.add({ base, action })
  command('tellraw', (text, { player }) => player.system({ text: JSON.parse(text.replace('@s', '')) }))
  command('list', (_, { player }) => {
    player.system({ translate: 'multiplayer.player.joined', with: ['Eve'] })
    player.system({ text: '', extra: [{ translate: 'commands.list.players', with: ['1', '20', 'x'.repeat(5000)] }] })
  })

  const port = server.listeningPort
  const alice = mineflayer.createBot({ host: '127.0.0.1', port, username: 'Alice', auth: 'offline', version })
  alice.on('messagestr', text => tell({ text }))
  alice.once('spawn', () => tell({ port }))
  readline.createInterface({ input: process.stdin }).on('close', () => process.exit(0)).on('line', line => {
    const { say, op, kick, relay } = JSON.parse(line)
    const player = server.getPlayer(op ?? kick)
    if (say) alice.chat(say)
    if (op) player._client.write('entity_status', { entityId: player.id, entityStatus: 28 })
    if (relay) {
      server._sendPlayerList(server.getPlayer('Alice')) // to the others: flying-squid sends a newcomer none
      // As vanilla passes chat on, here under a display name that is not the sender's.
      server.getPlayer(relay.to)._client.write('player_chat', {
        senderUuid: server.getPlayer('Alice').uuid,
        index: 0,
        plainMessage: relay.text,
        timestamp: BigInt(Date.now()),
        salt: 0n,
        previousMessages: [],
        filterType: 0,
        type: 0,
        networkName: JSON.stringify({ text: 'Admin' })
      })
    }
    if (kick) player.kick('Time for bed')
  })
})
