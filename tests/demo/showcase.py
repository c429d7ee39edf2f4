"""A small bot that uses everything that the console can type or print."""

import io

import discord
from discord import app_commands, ui


def view(*items):
    made = ui.View(timeout=None)
    for item in items:
        made.add_item(item)
    made.stop()
    return made


def button(label, **extras):
    return ui.Button(label=label, custom_id=label, **extras)


def colours(**extras):
    options = [
        discord.SelectOption(label="Rojo oscuro", value="1"),
        discord.SelectOption(label="Rojo", value="2", default=True),
        discord.SelectOption(label="Añil", value="3"),
    ]
    return ui.Select(options=options, **extras)


@app_commands.command()
@app_commands.choices(modo=[app_commands.Choice(name="La Fantasía Final", value="ff")])
async def eco(
    interaction,
    texto: str,
    n: app_commands.Range[int, -5, 5] | None = None,
    secreta: bool = False,
    modo: str | None = None,
    a: str | None = None,
    jugador: discord.User | None = None,
):
    given = {"n": n, "modo": modo, "a": a, "jugador": jugador and jugador.mention}
    extras = [f"{name}={value}" for name, value in given.items() if value is not None]
    await interaction.response.send_message(" ".join([texto[-99:], *extras]), ephemeral=secreta)


@eco.autocomplete("a")
async def suggest(interaction, typed):
    return [app_commands.Choice(name=f"{interaction.namespace.texto}/{typed}", value="v")]


ver = app_commands.Group(name="ver", description="…")


@ver.command()
async def controles(interaction, secreta: bool = False):
    controls = view(
        button("Borrar todo"),
        button("Borrar", emoji="🗑️"),
        button("Añadir"),
        button("Formulario"),
        button("Apagado", disabled=True),
        colours(
            placeholder="Colores", custom_id="colores", min_values=0, max_values=2, required=False
        ),
        ui.UserSelect(placeholder="Quién", custom_id="quien"),
    )
    await interaction.response.send_message("Elige", view=controls, ephemeral=secreta)


@ver.command()
async def archivo(interaction, adjunto: discord.Attachment | None = None):
    data = await adjunto.read() + b"!" if adjunto else "uno\naño".encode()
    embed = discord.Embed(title="Título", description="Texto").add_field(name="PV", value="3")
    files = [discord.File(io.BytesIO(data), "a.txt"), discord.File(io.BytesIO(b"\x89PNG"), "b.png")]
    await interaction.response.defer()
    await interaction.followup.send(embed=embed.set_footer(text="Pie"), files=files)


@ver.command()
async def lugar(interaction):
    channel = interaction.channel
    parent = getattr(channel, "parent", None)
    manages = interaction.permissions.manage_guild
    await interaction.response.send_message(f"{channel.type} {parent and parent.type} {manages}")


@ver.command()
async def aviso(interaction):
    await interaction.response.send_message("Enviado", ephemeral=True)
    await interaction.user.send("Hola", view=view(button("Añadir")))


@ver.command()
async def nada(interaction, pensando: bool = False):
    if pensando:
        await interaction.response.defer()


@ver.command()
async def fallo(interaction):
    raise RuntimeError("a bug")


async def post_as(channel, name, text, **extras):
    """Post through the channel's first webhook, which is made if there is none."""
    if isinstance(channel, discord.Thread):
        channel, extras = channel.parent, extras | {"thread": channel}
    own = [each for each in await channel.webhooks() if each.user == channel.guild.me]
    webhook = own[0] if own else await channel.create_webhook(name="Voces")
    return await webhook.send(text, username=name, wait=True, **extras)


@ver.command()
async def voz(interaction, nombre: str, retrato: str = ""):
    await interaction.response.defer(ephemeral=True)
    try:
        controls = view(button("Añadir"))
        await post_as(interaction.channel, nombre, "Hola", avatar_url=retrato, view=controls)
        await interaction.delete_original_response()
    except discord.HTTPException as error:
        await interaction.followup.send(f"{error.status} {error.code}")


@app_commands.context_menu(name="Examinar")
async def examine(interaction, message: discord.Message):
    files = [(file.filename, await file.read()) for file in message.attachments]
    answered = message.reference and message.reference.resolved.content
    facts = f"{message.author.name}: {message.content} {files} {answered}"
    await interaction.response.send_message(facts, ephemeral=True)


@app_commands.context_menu(name="Quitar")
async def remove(interaction, message: discord.Message):
    await interaction.response.defer(ephemeral=True)
    try:
        await message.delete()
        await interaction.delete_original_response()
    except discord.HTTPException as error:
        await interaction.followup.send(f"{error.status} {error.code}")


@ver.command()
async def subir(interaction):
    form = ui.Modal(title="Subir", custom_id="subir")
    form.add_item(ui.Label(text="Imagen", component=ui.FileUpload()))
    form.stop()
    await interaction.response.send_modal(form)


def build_tree(client):
    tree = app_commands.CommandTree(client)
    tree.add_command(eco)
    tree.add_command(ver)
    tree.add_command(examine)
    tree.add_command(remove)
    return tree


async def route(interaction):
    match interaction.data:
        case {"custom_id": "Borrar"}:
            await interaction.response.defer()
            await interaction.delete_original_response()
        case {"custom_id": "Añadir"}:
            await interaction.response.edit_message(
                content=interaction.message.content + "+", view=None
            )
        case {"custom_id": "Formulario"}:
            form = ui.Modal(title="Ficha", custom_id="ficha")
            form.add_item(ui.Label(text="Nombre", component=ui.TextInput(custom_id="nombre")))
            form.add_item(ui.Label(text="Notas", component=ui.TextInput(default="ninguna")))
            form.add_item(ui.Label(text="Color", component=colours(max_values=2)))
            form.stop()
            await interaction.response.send_modal(form)
        case {"custom_id": "subir", "resolved": {"attachments": uploads}}:
            [upload] = uploads.values()
            data = await interaction.client.http.get_from_cdn(upload["url"])
            await interaction.response.defer(thinking=True)
            embed = discord.Embed().set_image(url="attachment://copia.png")
            file = discord.File(io.BytesIO(data), "copia.png")
            await interaction.followup.send("Subida", embed=embed, file=file)
        case {"components": labels}:
            fields = [label["component"] for label in labels]
            await interaction.response.send_message(
                str([f.get("value") or f["values"] for f in fields])
            )
        case {"custom_id": "quien", "values": [user_id]}:
            await interaction.response.send_message(f"<@{user_id}>")
        case {"values": values}:
            await interaction.response.send_message(str(values))
