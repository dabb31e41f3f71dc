forceload add 0 0
setblock 3 64 3 barrel[facing=up]{Items:[{Slot:0b,id:"minecraft:apple",count:5}]}
setblock 8 64 1 bookshelf
forceload remove 0 0
execute unless data storage hearthwright:world id run data merge storage hearthwright:world {id:"3820c8cca0694efba478cad0d9c4e685",format_version:1}
forceload add -16 -16 -16 0
forceload add 0 -16 0 0
data modify storage hearthwright:backups backup_b3a3310e767c74d2.at_3_64_3 set from block 3 64 3
data modify storage hearthwright:world builds.b3a3310e767c74d2 set value {kind:"place",name:"Hut",dimension:"minecraft:overworld",low:[0,63,0],high:[4,66,4],made:"2026-12-26T11:25:01+00:00",status:"unfinished"}
setblock 3 64 3 minecraft:air
fill 0 63 0 4 66 0 minecraft:oak_planks
fill 0 63 1 4 63 4 minecraft:oak_planks
fill 0 64 1 0 66 4 minecraft:oak_planks
setblock 1 64 1 minecraft:chest[facing=south,type=single,waterlogged=false]
fill 1 64 4 1 65 4 minecraft:oak_planks
fill 3 64 4 3 65 4 minecraft:oak_planks
fill 4 64 1 4 66 4 minecraft:oak_planks
fill 1 66 1 3 66 4 minecraft:oak_planks
setblock 2 64 4 minecraft:oak_door[facing=north,half=lower,hinge=left,open=false,powered=false]
setblock 2 65 4 minecraft:oak_door[facing=north,half=upper,hinge=left,open=false,powered=false]
setblock 2 65 1 minecraft:wall_torch[facing=south]
data merge block 1 64 1 {Items:[{Slot:0b,id:"minecraft:bread",count:3}]}
summon minecraft:armor_stand 3.5 64.0 1.5 {Rotation:[0.0f,0.0f],Tags:["hearthwright.e2545a5c008ac894.0","hearthwright.e2545a5c008ac894"]}
data modify storage hearthwright:world builds.b3a3310e767c74d2 set value {kind:"place",name:"Hut",dimension:"minecraft:overworld",low:[0,63,0],high:[4,66,4],made:"2026-12-26T11:25:01+00:00",status:"done"}
forceload remove -16 -16 -16 0
forceload remove 0 -16 0 0
forceload add 0 0 0 0
forceload remove 0 0 0 0
forceload add 0 -16 0 0
data modify storage hearthwright:world builds.bec292cf93ce5409 set value {kind:"clear",name:"wipe",dimension:"minecraft:overworld",low:[8,64,1],high:[8,64,1],made:"2026-12-26T11:25:02+00:00",status:"unfinished"}
setblock 8 64 1 minecraft:air
data modify storage hearthwright:world builds.bec292cf93ce5409 set value {kind:"clear",name:"wipe",dimension:"minecraft:overworld",low:[8,64,1],high:[8,64,1],made:"2026-12-26T11:25:02+00:00",status:"done"}
forceload remove 0 -16 0 0
