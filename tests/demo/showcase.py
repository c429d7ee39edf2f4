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


def build_tree(client):
    tree = app_commands.CommandTree(client)
    tree.add_command(eco)
    tree.add_command(ver)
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
        case {"components": labels}:
            fields = [label["component"] for label in labels]
            await interaction.response.send_message(
                str([f.get("value") or f["values"] for f in fields])
            )
        case {"custom_id": "quien", "values": [user_id]}:
            await interaction.response.send_message(f"<@{user_id}>")
        case {"values": values}:
            await interaction.response.send_message(str(values))
